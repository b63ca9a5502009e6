#include "call.hpp"

#include "buffers.hpp"
#include "tape.hpp"

namespace bayeskit::bindings {
namespace {

std::uintptr_t reply(const Value& outcome, bool chinese) {
  constexpr std::size_t kept_bytes = 1U << 16U;
  static std::string tape;
  if (tape.capacity() > kept_bytes) std::string().swap(tape);
  write_tape(outcome, chinese ? Language::chinese : Language::english, tape);
  return address(tape.data());
}

Note current_error() {
  constexpr Message out_of_memory{
      "out-of-memory",
      "WebAssembly has run out of memory. Dispose of models that you no longer need, or use fewer distinct values or classes.",
      "WebAssembly 内存不足。请释放不再需要的模型，或减少取值或类别的数量。"};
  constexpr Message internal{"internal", "bayeskit has a fault, so please report this: {cause}",
                             "bayeskit 内部错误，请反馈：{cause}"};
  try {
    throw;
  } catch (const Error& error) {
    return error.note();
  } catch (const std::bad_alloc&) {
    return note(out_of_memory);
  } catch (const std::length_error&) {
    return note(out_of_memory);
  } catch (const std::exception& error) {
    return note(internal, {{"cause", error.what()}});
  }
}

}  // namespace

std::uintptr_t answer_with_error(bool chinese) {
  const Note error = current_error();
  return reply(Value::list({nullptr, Value::list({error.code, error.message, error.details})}), chinese);
}

std::uintptr_t answer(const Operation& operation, bool chinese) {
  try {
    const char* cursor = contents<char>(Buffer::message);
    return reply(Value::list({operation(Input(read_tape(cursor)))}), chinese);
  } catch (...) {
    return answer_with_error(chinese);
  }
}

}  // namespace bayeskit::bindings
