#pragma once

#include <memory>

#include "GreenroomTypes.h"
#include "greenroom/transport.hpp"

/** Plays the settings' Scenario in this process. It gives null if the plugin was built with no library. */
std::unique_ptr<greenroom::Transport> MakeGreenroomInProcess(const FGreenroomSettings& Settings);
