#include "GreenroomSubsystem.h"

#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/Actor.h"
#include "GreenroomActorComponent.h"
#include "GreenroomConvert.h"
#include "GreenroomTcp.h"

DEFINE_LOG_CATEGORY_STATIC(LogGreenroom, Log, All);

using namespace GreenroomConvert;

void UGreenroomSubsystem::Connect(const FGreenroomSettings& Settings)
{
	Disconnect();
	if (Settings.Port < 1 || Settings.Port > 65535)
	{
		UE_LOG(LogGreenroom, Error, TEXT("%d is not a port"), Settings.Port);
		return;
	}
	const uint16 Port = static_cast<uint16>(Settings.Port);
	ConnectBy(MakeGreenroomTcp(ToUtf8(Settings.Host), Port), Settings);
	UE_LOG(LogGreenroom, Log, TEXT("Calling greenroom serve at %s:%d"), *Settings.Host, Settings.Port);
}

void UGreenroomSubsystem::ConnectBy(std::unique_ptr<greenroom::Transport> Transport, const FGreenroomSettings& Settings)
{
	Disconnect();
	Client = MakeShared<greenroom::Client>(std::move(Transport), ToHello(Settings));
	bSendsTicks = Settings.bLockstep && !Settings.bWatch;
	RelayStory();
	RelayReplies();
}

bool UGreenroomSubsystem::IsConnected() const { return Client && Client->status() == greenroom::Status::connected; }

void UGreenroomSubsystem::Deinitialize()
{
	Disconnect();
	Super::Deinitialize();
}

void UGreenroomSubsystem::Tick(float DeltaTime)
{
	// An event may call Connect, which lets go of the client that is being polled.
	const TSharedPtr<greenroom::Client> Polled = Client;
	if (!Polled) return;
	if (bSendsTicks && !GetWorld()->IsPaused()) Polled->tick(DeltaTime);
	Polled->poll();
}

TStatId UGreenroomSubsystem::GetStatId() const
{
	RETURN_QUICK_DECLARE_CYCLE_STAT(UGreenroomSubsystem, STATGROUP_Tickables);
}

void UGreenroomSubsystem::Disconnect()
{
	if (!Client) return;
	Client->on_disconnected = nullptr;
	Client->bye();
	Client->close();
	Client.Reset();
}

void UGreenroomSubsystem::RelayStory()
{
	Client->on_welcome = [this](const greenroom::Welcome& It) {
		AdoptTaggedActors();
		OnWelcome.Broadcast(FromStory(It));
	};
	Client->on_thing = [this](const greenroom::Thing& It) { OnThing.Broadcast(FromStory(It)); };
	Client->on_cue = [this](const greenroom::Cue& It) { OnCue.Broadcast(FromStory(It)); };
	Client->on_cancel = [this](const greenroom::Cancel& It) { OnCancel.Broadcast(It.cue, FromStory(It.who)); };
	Client->on_pose = [this](const greenroom::Pose& It) { OnPose.Broadcast(FromStory(It)); };
	Client->on_journal = [this](const greenroom::JournalEntry& It) { OnJournal.Broadcast(FromStory(It)); };
	Client->on_ticked = [this](double Time) { OnTicked.Broadcast(Time); };
	Client->on_disconnected = [this] { OnDisconnected.Broadcast(); };
}

void UGreenroomSubsystem::RelayReplies()
{
	Client->on_ruling = [this](const greenroom::Ruling& It) {
		OnRuling.Broadcast(It.id, FromStory(It.act), It.allowed, FromStory(It.why), FromStory(It.instead));
	};
	Client->on_answer = [this](const greenroom::Answer& It) {
		OnAnswer.Broadcast(It.id, AsText(It.value), Each(It.choices), It.more);
	};
	Client->on_saved = [this](const greenroom::Saved& It) { OnSaved.Broadcast(It.id, FromStory(It.save)); };
	Client->on_error = [this](const greenroom::Error& It) {
		const FString Message = FromStory(It.message);
		UE_LOG(LogGreenroom, Warning, TEXT("%s"), *Message);
		OnError.Broadcast(It.id, Message, It.fatal);
	};
}

void UGreenroomSubsystem::AdoptTaggedActors()
{
	for (TActorIterator<AActor> Actor(GetWorld()); Actor; ++Actor)
	{
		for (const FName& Tag : Actor->Tags)
		{
			FString Name = Tag.ToString();
			if (!Name.RemoveFromStart(TEXT("greenroom:"))) continue;
			if (Actor->FindComponentByClass<UGreenroomActorComponent>()) break;
			UGreenroomActorComponent* Part = NewObject<UGreenroomActorComponent>(*Actor);
			Part->Who = Name;
			Actor->AddInstanceComponent(Part);
			Part->RegisterComponent();
			break;
		}
	}
}
