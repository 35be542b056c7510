// Compiles only if the headers stay clear of the macros that Unreal, Windows and Apple's headers define.
// The system's own headers come first, as they do in an engine.
#include <netinet/tcp.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#pragma GCC poison check checkf verify ensure require min max TEXT PI INDEX_NONE
#pragma GCC poison near far small hyper interface IN OUT OPTIONAL ERROR DELETE CONST TRUE FALSE
#pragma GCC poison Yield GetObject GetMessage SendMessage nil Nil YES NO

#include "greenroom/actor.hpp"
#include "greenroom/in_process.hpp"
#include "greenroom/tcp.hpp"
