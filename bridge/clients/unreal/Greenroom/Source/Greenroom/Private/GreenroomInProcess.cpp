// The one file that calls the greenroom_c library.
#include "GreenroomInProcess.h"

#if WITH_GREENROOM_LIBRARY

#include "GreenroomConvert.h"
#include "HAL/FileManager.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "greenroom/in_process.hpp"

using namespace GreenroomConvert;

// The engine does the reading, since a packaged game keeps these in an archive.
static std::map<std::string, std::string> ReadStory(const FString& Scenario)
{
	const FString Root = FPaths::ProjectContentDir() / TEXT("Greenroom/");
	TArray<FString> Paths;
	if (Scenario.EndsWith(TEXT(".pack")))
		Paths.Add(Root / Scenario);
	else if (!Scenario.StartsWith(TEXT("stock:")))
		IFileManager::Get().FindFilesRecursive(Paths, *Root, TEXT("*"), true, false);

	std::map<std::string, std::string> Files;
	for (FString& Path : Paths)
	{
		TArray<uint8> Bytes;
		if (!FFileHelper::LoadFileToArray(Bytes, *Path) || !FPaths::MakePathRelativeTo(Path, *Root)) continue;
		Files[ToUtf8(Path)].assign(Bytes.GetData(), Bytes.GetData() + Bytes.Num());
	}
	return Files;
}

std::unique_ptr<greenroom::Transport> MakeGreenroomInProcess(const FGreenroomSettings& Settings)
{
	return std::make_unique<greenroom::InProcess>(ToUtf8(Settings.Scenario), static_cast<std::uint64_t>(Settings.Seed),
	                                              ToUtf8(Settings.Language), ReadStory(Settings.Scenario));
}

#else

std::unique_ptr<greenroom::Transport> MakeGreenroomInProcess(const FGreenroomSettings&) { return nullptr; }

#endif
