// The messages to Greenroom.
#include "GreenroomConvert.h"
#include "GreenroomSubsystem.h"

using namespace GreenroomConvert;

int64 UGreenroomSubsystem::Done(int64 Cue, const TMap<FString, FString>& Outputs)
{
	return GetClient() ? GetClient()->done(Cue, ToJson(Outputs)) : 0;
}

int64 UGreenroomSubsystem::Failed(int64 Cue, const FString& Why, bool bRetry)
{
	return GetClient() ? GetClient()->failed(Cue, ToUtf8(Why), bRetry) : 0;
}

int64 UGreenroomSubsystem::Signal(int64 Cue, const FString& Name)
{
	return GetClient() ? GetClient()->signal(Cue, ToUtf8(Name)) : 0;
}

int64 UGreenroomSubsystem::Can(const TArray<FString>& Abilities, const FString& Who)
{
	return GetClient() ? GetClient()->can(ToUtf8(Abilities), ToUtf8(Who)) : 0;
}

int64 UGreenroomSubsystem::Pose(const FString& Who, FVector At, FRotator Rotation, const FString& Place)
{
	return GetClient() ? GetClient()->pose(ToUtf8(Who), ToVec3(At), ToFacing(Rotation), ToUtf8(Place)) : 0;
}

int64 UGreenroomSubsystem::Sense(const FString& Who, const FString& What, bool bSees, bool bHears)
{
	return GetClient() ? GetClient()->sense(ToUtf8(Who), ToUtf8(What), bSees, bHears) : 0;
}

int64 UGreenroomSubsystem::Attempt(const FString& Act, bool bInstant)
{
	return GetClient() ? GetClient()->attempt(ToUtf8(Act), bInstant) : 0;
}

int64 UGreenroomSubsystem::Withdraw(const FString& Who) { return GetClient() ? GetClient()->withdraw(ToUtf8(Who)) : 0; }

int64 UGreenroomSubsystem::Happened(const FString& Act) { return GetClient() ? GetClient()->happened(ToUtf8(Act)) : 0; }

int64 UGreenroomSubsystem::Hold(const FString& Who) { return GetClient() ? GetClient()->hold(ToUtf8(Who)) : 0; }

int64 UGreenroomSubsystem::Release(const FString& Who) { return GetClient() ? GetClient()->release(ToUtf8(Who)) : 0; }

int64 UGreenroomSubsystem::SetFact(const FString& Effect) { return GetClient() ? GetClient()->set(ToUtf8(Effect)) : 0; }

int64 UGreenroomSubsystem::Spawn(const FString& Name, const FString& Like, const FString& Place, const FString& Label,
                                 const FString& Pronouns, const FString& Values, bool bAtPoint, FVector At)
{
	std::optional<greenroom::Vec3> Point;
	if (bAtPoint) Point = ToVec3(At);
	return GetClient() ? GetClient()->spawn(ToUtf8(Name), ToUtf8(Like), ToUtf8(Place), ToUtf8(Label), ToUtf8(Pronouns),
	                                        Point, ToUtf8(Values))
	                   : 0;
}

int64 UGreenroomSubsystem::Relabel(const FString& Who, const FString& Label, const FString& Pronouns)
{
	return GetClient() ? GetClient()->relabel(ToUtf8(Who), ToUtf8(Label), ToUtf8(Pronouns)) : 0;
}

int64 UGreenroomSubsystem::Remove(const FString& Who, bool bForget)
{
	return GetClient() ? GetClient()->remove(ToUtf8(Who), bForget) : 0;
}

int64 UGreenroomSubsystem::Ask(const FString& Expression)
{
	return GetClient() ? GetClient()->ask(ToUtf8(Expression)) : 0;
}

int64 UGreenroomSubsystem::AskActs(const FString& About, const FString& Who)
{
	return GetClient() ? GetClient()->ask_acts(ToUtf8(About), ToUtf8(Who)) : 0;
}

int64 UGreenroomSubsystem::Subscribe(const FString& Expression)
{
	return GetClient() ? GetClient()->subscribe(ToUtf8(Expression)) : 0;
}

int64 UGreenroomSubsystem::Unsubscribe(int64 Subscription)
{
	return GetClient() ? GetClient()->unsubscribe(static_cast<greenroom::Id>(Subscription)) : 0;
}

int64 UGreenroomSubsystem::Save() { return GetClient() ? GetClient()->save() : 0; }

int64 UGreenroomSubsystem::Load(const FString& SavedText)
{
	return GetClient() ? GetClient()->load(ToUtf8(SavedText)) : 0;
}

int64 UGreenroomSubsystem::Restart(int64 Seed) { return GetClient() ? GetClient()->restart(Seed) : 0; }

int64 UGreenroomSubsystem::Pause() { return GetClient() ? GetClient()->pause() : 0; }

int64 UGreenroomSubsystem::Resume() { return GetClient() ? GetClient()->resume() : 0; }

int64 UGreenroomSubsystem::Bye(bool bStop) { return GetClient() ? GetClient()->bye(bStop) : 0; }
