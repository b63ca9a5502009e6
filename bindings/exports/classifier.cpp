#include "../call.hpp"
