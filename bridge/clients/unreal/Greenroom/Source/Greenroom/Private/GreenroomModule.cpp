#include "GreenroomLog.h"
#include "Modules/ModuleManager.h"

DEFINE_LOG_CATEGORY(LogGreenroom);

IMPLEMENT_MODULE(FDefaultModuleImpl, Greenroom)
