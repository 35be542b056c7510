// Between the client's types and Unreal's. The server has converted the axes already.
#pragma once

#include "GreenroomTypes.h"
#include "greenroom/messages.hpp"

namespace GreenroomConvert
{
std::string ToUtf8(const FString& Text);
std::vector<std::string> ToUtf8(const TArray<FString>& Texts);
greenroom::Vec3 ToVec3(const FVector& Point);
greenroom::Vec3 ToFacing(const FRotator& Rotation);
greenroom::Json ToJson(const TMap<FString, FString>& Fields);
greenroom::Hello ToHello(const FGreenroomSettings& Settings);

FString AsText(const greenroom::Json& Value);
FString FromStory(const std::string& Text);
FVector FromStory(const greenroom::Vec3& Point);
FGreenroomPlace FromStory(const greenroom::Place& In);
FGreenroomWay FromStory(const greenroom::Way& In);
FGreenroomMood FromStory(const greenroom::Mood& In);
FGreenroomThing FromStory(const greenroom::Thing& In);
FGreenroomPlayer FromStory(const greenroom::Player& In);
FGreenroomWelcome FromStory(const greenroom::Welcome& In);
FGreenroomMention FromStory(const greenroom::Mention& In);
FGreenroomChoice FromStory(const greenroom::Choice& In);
FGreenroomCue FromStory(const greenroom::Cue& In);
FGreenroomPose FromStory(const greenroom::Pose& In);
FGreenroomEntry FromStory(const greenroom::JournalEntry& In);

template <class T> auto Each(const std::vector<T>& Items)
{
	TArray<decltype(FromStory(Items[0]))> Out;
	for (const T& Item : Items) Out.Add(FromStory(Item));
	return Out;
}
} // namespace GreenroomConvert
