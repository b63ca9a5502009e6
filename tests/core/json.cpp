#include "json.hpp"

#include <boost/json/src.hpp>
#include <fstream>
#include <sstream>

namespace bayeskit::testing {
namespace {

Value value_of(const boost::json::value& parsed) {
  if (parsed.is_null()) return {};
  if (parsed.is_bool()) return parsed.get_bool();
  if (parsed.is_number()) return parsed.to_number<double>();
  if (parsed.is_string()) return std::string_view(parsed.get_string());
  Value result = parsed.is_array() ? Value::list() : Value::object();
  if (parsed.is_array()) {
    for (const auto& item : parsed.get_array()) result.push(value_of(item));
  } else {
    for (const auto& field : parsed.get_object()) result.append(field.key(), value_of(field.value()));
  }
  return result;
}

}  // namespace

Input json(std::string_view text, const std::string& path) {
  boost::json::parse_options options;
  options.numbers = boost::json::number_precision::precise;
  return {value_of(boost::json::parse(text, {}, options)), path};
}

Input fixture(const std::string& name) {
  // Tests run in the root of the repository.
  std::ostringstream text;
  text << std::ifstream("tests/fixtures/" + name + ".json").rdbuf();
  return json(text.str());
}

}  // namespace bayeskit::testing
