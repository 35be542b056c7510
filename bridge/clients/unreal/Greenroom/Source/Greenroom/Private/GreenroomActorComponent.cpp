#include "GreenroomActorComponent.h"

#include "Components/CapsuleComponent.h"
#include "Components/SceneComponent.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GreenroomConvert.h"
#include "GreenroomLegs.h"
#include "GreenroomLog.h"

using namespace GreenroomConvert;

UGreenroomActorComponent::UGreenroomActorComponent() { PrimaryComponentTick.bCanEverTick = true; }

void UGreenroomActorComponent::BeginPlay()
{
	Part.on_reset = [this](const greenroom::Thing* It) { HearReset(It); };
	Part.on_cue = [this](const greenroom::Cue& It) { OnCue.Broadcast(FromStory(It)); };
	Part.on_cancel = [this](const greenroom::Cancel& It) { OnCancel.Broadcast(It.cue, FromStory(It.who)); };
	Part.on_pose = [this](const greenroom::Pose& It) { OnPose.Broadcast(FromStory(It)); };
	Part.on_inert = [this](const greenroom::Inert& It) { OnInert.Broadcast(FromStory(It.who), It.inert); };
	Part.on_relabelled = [this](const greenroom::Relabelled& It) {
		OnRelabelled.Broadcast(FromStory(It.who), FromStory(It.label));
	};

	// A mesh that is dragged into a level is static, and would refuse to move.
	USceneComponent* Root = GetOwner()->GetRootComponent();
	if (Root && bFollowPoses) Root->SetMobility(EComponentMobility::Movable);
	Super::BeginPlay();
}

void UGreenroomActorComponent::EndPlay(const EEndPlayReason::Type Reason)
{
	Part.leave();
	Super::EndPlay(Reason);
}

void UGreenroomActorComponent::TickComponent(float DeltaTime, ELevelTick TickType,
                                             FActorComponentTickFunction* Function)
{
	Super::TickComponent(DeltaTime, TickType, Function);

	// It is held, since an event may call Disconnect.
	const TSharedPtr<greenroom::Client> Client = GetClient();
	if (!Client || !HasBegunPlay()) return;
	Join(*Client);
	if (!Part.step(DeltaTime)) return;
	if (Part.shown() && bFollowPoses && !Part.walks())
	{
		const FVector At = FromStory(Part.at()) + PivotOffset();
		GetOwner()->SetActorLocationAndRotation(At, FromStory(Part.facing()).Rotation());
	}
	Show(Part.shown());
}

void UGreenroomActorComponent::SendPose()
{
	const TSharedPtr<greenroom::Client> Client = GetClient();
	if (Client) Client->pose(ToUtf8(Who), ToVec3(GetFeet()), ToFacing(GetOwner()->GetActorRotation()));
}

TSharedPtr<greenroom::Client> UGreenroomActorComponent::GetClient() const
{
	const UGreenroomSubsystem* Stage = GetWorld() ? GetWorld()->GetSubsystem<UGreenroomSubsystem>() : nullptr;
	return Stage ? Stage->GetClient() : TSharedPtr<greenroom::Client>();
}

// It joins in a tick and not in BeginPlay, so that the game has set its properties and bound its events.
void UGreenroomActorComponent::Join(greenroom::Client& Client)
{
	if (Can != JoinedCan)
	{
		JoinedCan = Can;
		Part.set_can(ToUtf8(Can));
	}
	if (bWalks != (Legs != nullptr))
	{
		Part.set_legs(nullptr);
		Legs = bWalks ? std::make_unique<FGreenroomLegs>(*this) : nullptr;
		Part.set_legs(Legs.get());
	}
	if (Part.client() == &Client && Who == JoinedAs) return;
	JoinedAs = Who;
	Part.join(Client, ToUtf8(Who));
}

void UGreenroomActorComponent::HearReset(const greenroom::Thing* Thing)
{
	if (Thing)
	{
		OnReset.Broadcast(FromStory(*Thing));
	}
	else if (!Part.was_in_story())
	{
		UE_LOG(LogGreenroom, Warning, TEXT("The story has no %s"), *Who);
	}
}

FVector UGreenroomActorComponent::GetFeet() const { return GetOwner()->GetActorLocation() - PivotOffset(); }

// A character's capsule is measured even while it has no collision.
FVector UGreenroomActorComponent::PivotOffset() const
{
	const ACharacter* Character = Cast<ACharacter>(GetOwner());
	const UCapsuleComponent* Capsule = Character ? Character->GetCapsuleComponent() : nullptr;
	return FVector(0, 0, Lift + (Capsule ? Capsule->GetScaledCapsuleHalfHeight() : 0));
}

// Only a change is passed on, so that the game may hide the actor for its own reasons.
void UGreenroomActorComponent::Show(bool bShow)
{
	if (bShow == bOnSet) return;
	bOnSet = bShow;
	if (!bShow) bHadCollision = GetOwner()->GetActorEnableCollision();
	GetOwner()->SetActorHiddenInGame(!bShow);
	GetOwner()->SetActorEnableCollision(bShow && bHadCollision);

	// With no collision, a character would fall out of the world.
	const ACharacter* Character = Cast<ACharacter>(GetOwner());
	UCharacterMovementComponent* Movement = Character ? Character->GetCharacterMovement() : nullptr;
	if (Movement && bShow) Movement->SetDefaultMovementMode();
	if (Movement && !bShow) Movement->DisableMovement();
}
