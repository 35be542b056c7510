#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "GreenroomSubsystem.h"
#include "greenroom/actor.hpp"
#include "GreenroomActorComponent.generated.h"

/** Casts its actor as one thing in the story, for as long as it is in play. An actor with the tag `greenroom:NAME` is
 * given one. */
UCLASS(ClassGroup = (Greenroom), meta = (BlueprintSpawnableComponent))
class GREENROOM_API UGreenroomActorComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UGreenroomActorComponent();

	/** The thing's name in the scenario. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	FString Who;

	/** The cues that this actor performs and reports on, besides those of the settings. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	TArray<FString> Can;

	/** A Character performs its walks on the nav mesh, with its AI controller. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	bool bWalks = false;

	/** How near the goal counts as arriving, when the nav mesh stops short of it, as it does at a table. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	double Reach = 100;

	/** Turn this off for an actor that the game moves. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	bool bFollowPoses = true;

	/** How far the actor's pivot is above the floor. A character's capsule is allowed for already. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	double Lift = 0;

	/** Drop all that was playing, and take up this state. The cues in flight follow. */
	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnThing OnReset;

	/** The subsystem's events, for this thing alone. */
	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnCue OnCue;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnCancel OnCancel;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnPose OnPose;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnRelabelled OnRelabelled;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnInert OnInert;

	/** How fast the poses are moving it, for an animation graph. */
	UFUNCTION(BlueprintPure, Category = "Greenroom")
	double GetSpeed() const { return Part.speed(); }

	/** Tells the story where the actor really is. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	void SendPose();

	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* Function) override;

protected:
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type Reason) override;

private:
	friend class FGreenroomLegs;

	TSharedPtr<greenroom::Client> GetClient() const;
	void Join(greenroom::Client& Client);
	void HearReset(const greenroom::Thing* Thing);
	FVector GetFeet() const;
	FVector PivotOffset() const;
	void Show(bool bShow);

	std::unique_ptr<greenroom::Legs> Legs;
	greenroom::Actor Part;

	/** Who and Can, as Part was last given them. */
	FString JoinedAs;
	TArray<FString> JoinedCan;

	bool bOnSet = true;
	bool bHadCollision = true;
};
