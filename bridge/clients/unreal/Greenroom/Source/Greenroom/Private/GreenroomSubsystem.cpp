#include "GreenroomSubsystem.h"

#include "Engine/GameInstance.h"
#include "Engine/World.h"
#include "GreenroomConvert.h"
#include "GreenroomInProcess.h"
#include "GreenroomLog.h"
#include "GreenroomStory.h"
#include "GreenroomTcp.h"

using namespace GreenroomConvert;

void UGreenroomSubsystem::Connect(const FGreenroomSettings& Settings)
{
	if (!GetStory() || GetStory()->IsOpenWith(Settings)) return;
	Disconnect();
	if (!Settings.Scenario.IsEmpty())
	{
		std::unique_ptr<greenroom::Transport> Transport = MakeGreenroomInProcess(Settings);
		if (!Transport) return Report(0, TEXT("there is no greenroom_c library for this platform"), true);
		return ConnectBy(std::move(Transport), Settings);
	}
	if (Settings.Port < 1 || Settings.Port > 65535)
	{
		return Report(0, FString::Printf(TEXT("%d is not a port"), Settings.Port), true);
	}
	ConnectBy(MakeGreenroomTcp(ToUtf8(Settings.Host), static_cast<uint16>(Settings.Port)), Settings);
	UE_LOG(LogGreenroom, Log, TEXT("Calling greenroom serve at %s:%d"), *Settings.Host, Settings.Port);
}

void UGreenroomSubsystem::ConnectBy(std::unique_ptr<greenroom::Transport> Transport, const FGreenroomSettings& Settings)
{
	if (UGreenroomStory* Story = GetStory()) Story->Open(std::move(Transport), Settings);
}

void UGreenroomSubsystem::Disconnect()
{
	if (UGreenroomStory* Story = GetStory()) Story->Close();
}

bool UGreenroomSubsystem::IsConnected() const
{
	const TSharedPtr<greenroom::Client> Client = GetClient();
	return Client && Client->status() == greenroom::Status::connected;
}

bool UGreenroomSubsystem::FindThing(const FString& Name, FGreenroomThing& Thing) const
{
	const TSharedPtr<greenroom::Client> Client = GetClient();
	const greenroom::Thing* Found = Client ? Client->thing(ToUtf8(Name)) : nullptr;
	Thing = Found ? FromStory(*Found) : FGreenroomThing();
	return Found != nullptr;
}

TSharedPtr<greenroom::Client> UGreenroomSubsystem::GetClient() const
{
	const UGreenroomStory* Story = GetStory();
	return Story ? Story->GetClient() : TSharedPtr<greenroom::Client>();
}

void UGreenroomSubsystem::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	WatchForArrivals();
}

void UGreenroomSubsystem::Deinitialize()
{
	FWorldDelegates::LevelAddedToWorld.RemoveAll(this);
	Super::Deinitialize();
}

void UGreenroomSubsystem::Tick(float DeltaTime)
{
	AdoptArrivals();

	// An event may call Connect, which lets go of the client that is being polled.
	const TSharedPtr<greenroom::Client> Polled = GetClient();
	if (!Polled || !GetWorld()->HasBegunPlay() || GetWorld()->GetGameInstance()->GetWorld() != GetWorld()) return;
	if (Relayed.Pin() != Polled) TakeOver(Polled);
	if (GetStory()->WantsTicks() && !GetWorld()->IsPaused()) Polled->tick(DeltaTime);
	Polled->poll();
}

TStatId UGreenroomSubsystem::GetStatId() const
{
	RETURN_QUICK_DECLARE_CYCLE_STAT(UGreenroomSubsystem, STATGROUP_Tickables);
}

// An editor's world has no game instance.
UGreenroomStory* UGreenroomSubsystem::GetStory() const
{
	const UGameInstance* Game = GetWorld() ? GetWorld()->GetGameInstance() : nullptr;
	return Game ? Game->GetSubsystem<UGreenroomStory>() : nullptr;
}

// A level that opens in mid-story is told what one that had just connected would be.
void UGreenroomSubsystem::TakeOver(const TSharedPtr<greenroom::Client>& Client)
{
	Relayed = Client;
	RelayStory(*Client);
	RelayReplies(*Client);
	if (Client->status() != greenroom::Status::connected) return;
	Greet(Client->state().welcome());
	for (const greenroom::Cue& Cue : Client->state().playing()) OnCue.Broadcast(FromStory(Cue));
}

void UGreenroomSubsystem::Greet(const greenroom::Welcome& Welcome)
{
	AdoptEveryone();
	OnWelcome.Broadcast(FromStory(Welcome));
}

void UGreenroomSubsystem::Report(int64 Id, const FString& Message, bool bFatal)
{
	UE_LOG(LogGreenroom, Warning, TEXT("%s"), *Message);
	OnError.Broadcast(Id, Message, bFatal);
}

void UGreenroomSubsystem::RelayStory(greenroom::Client& Client)
{
	Client.on_welcome = [this](const greenroom::Welcome& It) { Greet(It); };
	Client.on_thing = [this](const greenroom::Thing& It) { OnThing.Broadcast(FromStory(It)); };
	Client.on_cue = [this](const greenroom::Cue& It) { OnCue.Broadcast(FromStory(It)); };
	Client.on_cancel = [this](const greenroom::Cancel& It) { OnCancel.Broadcast(It.cue, FromStory(It.who)); };
	Client.on_pose = [this](const greenroom::Pose& It) { OnPose.Broadcast(FromStory(It)); };
	Client.on_journal = [this](const greenroom::JournalEntry& It) { OnJournal.Broadcast(FromStory(It)); };
	Client.on_ticked = [this](double Time) { OnTicked.Broadcast(Time); };
	Client.on_inert = [this](const greenroom::Inert& It) { OnInert.Broadcast(FromStory(It.who), It.inert); };
	Client.on_relabelled = [this](const greenroom::Relabelled& It) {
		OnRelabelled.Broadcast(FromStory(It.who), FromStory(It.label));
	};

	// The others are called only while this subsystem polls. This one may be called by the next world's Bye.
	Client.on_disconnected = [Weak = TWeakObjectPtr<UGreenroomSubsystem>(this)] {
		if (Weak.IsValid()) Weak->OnDisconnected.Broadcast();
	};
}

void UGreenroomSubsystem::RelayReplies(greenroom::Client& Client)
{
	Client.on_ruling = [this](const greenroom::Ruling& It) {
		OnRuling.Broadcast(It.id, FromStory(It.act), It.allowed, FromStory(It.why), FromStory(It.instead));
	};
	Client.on_answer = [this](const greenroom::Answer& It) {
		OnAnswer.Broadcast(It.id, AsText(It.value), Each(It.choices), It.more);
	};
	Client.on_changed = [this](const greenroom::Changed& It) { OnChanged.Broadcast(It.id, AsText(It.value)); };
	Client.on_saved = [this](const greenroom::Saved& It) { OnSaved.Broadcast(It.id, FromStory(It.save)); };
	Client.on_error = [this](const greenroom::Error& It) { Report(It.id, FromStory(It.message), It.fatal); };
}
