#include <cstring>
#include <string>

#include "convert/type.hpp"

namespace bayeskit::convert {
namespace {

using enum Type::Form;

const void* at(const void* object, std::size_t offset) { return static_cast<const char*>(object) + offset; }

Value write_fields(const Type& type, const void* object) {
  Value result = Value::object();
  for (const Member& field : type.members) {
    const Value written = write_as(*field.type, at(object, field.offset), field.flags);
    if ((field.flags & flat) != 0) {
      result.assign(written);
    } else if ((field.flags & omitted) == 0 || !written.is_null()) {
      result.append(field.key, written);
    }
  }
  return result;
}

Value write_leaf(const Value& written, std::uint8_t flags) {
  if ((flags & null_if_empty) != 0 && written.size() == 0) return {};
  return (flags & float64) != 0 ? Value::typed({written.numbers().begin(), written.numbers().end()}) : written;
}

}  // namespace

Value write_as(const Type& type, const void* object, std::uint8_t flags) {
  if (type.form == leaf) return write_leaf(type.write(object), flags);
  if (type.form == record) return write_fields(type, object);
  if (type.form == enumeration) {
    std::size_t position = 0;
    std::memcpy(&position, object, type.size);
    return type.members[position].key;
  }
  const auto [data, count] = type.open(object);
  if (type.form == variant) {
    const Member& held = type.members[count];
    const Value written = write_as(*held.type, data, flags);
    return type.tag == nullptr ? written : Value::object({{type.tag, held.key}}).assign(written);
  }
  const Member& item = type.members[0];
  if (count == 0 && (type.form == optional || (flags & null_if_empty) != 0)) return {};
  if (type.form == optional) return write_as(*item.type, data, flags);
  Value result = type.form == map ? Value::object() : Value::list();
  for (std::size_t i = 0; i < count; ++i) {
    const void* each = at(data, i * type.size);
    const Value written = write_as(*item.type, at(each, item.offset), flags & float64);
    if (type.form == map) {
      result.append(*static_cast<const std::string*>(each), written);
    } else {
      result.push(written);
    }
  }
  return result;
}

}  // namespace bayeskit::convert
