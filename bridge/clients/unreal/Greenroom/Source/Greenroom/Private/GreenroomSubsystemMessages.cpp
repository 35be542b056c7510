// The messages to Greenroom.
#include "GreenroomConvert.h"
#include "GreenroomSubsystem.h"

using namespace GreenroomConvert;

int64 UGreenroomSubsystem::Done(int64 Cue, const TMap<FString, FString>& Outputs)
{
	return Client ? Client->done(Cue, ToJson(Outputs)) : 0;
}

int64 UGreenroomSubsystem::Failed(int64 Cue, const FString& Why)
{
	return Client ? Client->failed(Cue, ToUtf8(Why)) : 0;
}

int64 UGreenroomSubsystem::Signal(int64 Cue, const FString& Name)
{
	return Client ? Client->signal(Cue, ToUtf8(Name)) : 0;
}

int64 UGreenroomSubsystem::Can(const TArray<FString>& Abilities, const FString& Who)
{
	return Client ? Client->can(ToUtf8(Abilities), ToUtf8(Who)) : 0;
}

int64 UGreenroomSubsystem::Pose(const FString& Who, FVector At, FRotator Rotation, const FString& Place)
{
	return Client ? Client->pose(ToUtf8(Who), ToVec3(At), ToFacing(Rotation), ToUtf8(Place)) : 0;
}

int64 UGreenroomSubsystem::Sense(const FString& Who, const FString& What, bool bSees, bool bHears)
{
	return Client ? Client->sense(ToUtf8(Who), ToUtf8(What), bSees, bHears) : 0;
}

int64 UGreenroomSubsystem::Attempt(const FString& Act) { return Client ? Client->attempt(ToUtf8(Act)) : 0; }

int64 UGreenroomSubsystem::Happened(const FString& Act) { return Client ? Client->happened(ToUtf8(Act)) : 0; }

int64 UGreenroomSubsystem::Hold(const FString& Who) { return Client ? Client->hold(ToUtf8(Who)) : 0; }

int64 UGreenroomSubsystem::Release(const FString& Who) { return Client ? Client->release(ToUtf8(Who)) : 0; }

int64 UGreenroomSubsystem::SetFact(const FString& Effect) { return Client ? Client->set(ToUtf8(Effect)) : 0; }

int64 UGreenroomSubsystem::Spawn(const FString& Name, const FString& Like, const FString& Place)
{
	return Client ? Client->spawn(ToUtf8(Name), ToUtf8(Like), ToUtf8(Place)) : 0;
}

int64 UGreenroomSubsystem::Remove(const FString& Who, bool bForget)
{
	return Client ? Client->remove(ToUtf8(Who), bForget) : 0;
}

int64 UGreenroomSubsystem::Ask(const FString& Expression) { return Client ? Client->ask(ToUtf8(Expression)) : 0; }

int64 UGreenroomSubsystem::AskActs(const FString& About) { return Client ? Client->ask_acts(ToUtf8(About)) : 0; }

int64 UGreenroomSubsystem::Save() { return Client ? Client->save() : 0; }

int64 UGreenroomSubsystem::Load(const FString& SavedText) { return Client ? Client->load(ToUtf8(SavedText)) : 0; }

int64 UGreenroomSubsystem::Restart(int64 Seed) { return Client ? Client->restart(Seed) : 0; }

int64 UGreenroomSubsystem::Pause() { return Client ? Client->pause() : 0; }

int64 UGreenroomSubsystem::Resume() { return Client ? Client->resume() : 0; }

int64 UGreenroomSubsystem::Bye(bool bStop) { return Client ? Client->bye(bStop) : 0; }
