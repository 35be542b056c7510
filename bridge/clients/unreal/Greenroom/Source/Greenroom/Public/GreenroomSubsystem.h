#pragma once

#include "CoreMinimal.h"
#include "GreenroomTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "greenroom/client.hpp"
#include "GreenroomSubsystem.generated.h"

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnWelcome, const FGreenroomWelcome&, Welcome);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnThing, const FGreenroomThing&, Thing);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnCue, const FGreenroomCue&, Cue);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FGreenroomOnCancel, int64, Cue, const FString&, Who);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnPose, const FGreenroomPose&, Pose);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_FiveParams(FGreenroomOnRuling, int64, Id, const FString&, Act, bool, bAllowed,
                                              const FString&, Why, const FString&, Instead);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(FGreenroomOnAnswer, int64, Id, const FString&, Value,
                                              const TArray<FGreenroomChoice>&, Choices, bool, bMore);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FGreenroomOnSaved, int64, Id, const FString&, SavedText);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnJournal, const FGreenroomEntry&, Entry);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnTicked, double, Time);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FGreenroomOnError, int64, Id, const FString&, Message, bool, bFatal);
DECLARE_DYNAMIC_MULTICAST_DELEGATE(FGreenroomOnDisconnected);

/**
 * A world's connection to `greenroom serve`. Each function that sends returns the id that its reply or error will
 * have, or 0 if nothing was sent.
 */
UCLASS()
class GREENROOM_API UGreenroomSubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	/** Comes on connecting, and after Load and Restart. Drop all that was playing. */
	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnWelcome OnWelcome;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnThing OnThing;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnCue OnCue;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnCancel OnCancel;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnPose OnPose;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnRuling OnRuling;

	/** Value is a name, a number, true or false, as text. It is empty for null. */
	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnAnswer OnAnswer;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnSaved OnSaved;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnJournal OnJournal;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnTicked OnTicked;

	/** Errors are also written to the log. */
	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnError OnError;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnDisconnected OnDisconnected;

	/** Calls the server until it answers, and again whenever it goes away. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom", meta = (AutoCreateRefTerm = "Settings"))
	void Connect(const FGreenroomSettings& Settings);

	/** The same by another transport, such as greenroom::InProcess. The settings' Host and Port are not used. */
	void ConnectBy(std::unique_ptr<greenroom::Transport> Transport, const FGreenroomSettings& Settings);

	UFUNCTION(BlueprintPure, Category = "Greenroom")
	bool IsConnected() const;

	/** Outputs are for the ports of a Groot2 leaf. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom", meta = (AutoCreateRefTerm = "Outputs"))
	int64 Done(int64 Cue, const TMap<FString, FString>& Outputs);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Failed(int64 Cue, const FString& Why);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Signal(int64 Cue, const FString& Name);

	/** With no Who, for everyone who has no abilities of their own. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Can(const TArray<FString>& Abilities, const FString& Who);

	/** With no Place, it is the place that holds the point. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Pose(const FString& Who, FVector At, FRotator Rotation, const FString& Place);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Sense(const FString& Who, const FString& What, bool bSees, bool bHears);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Attempt(const FString& Act);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Happened(const FString& Act);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Hold(const FString& Who);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Release(const FString& Who);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 SetFact(const FString& Effect);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Spawn(const FString& Name, const FString& Like, const FString& Place);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Remove(const FString& Who, bool bForget = false);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Ask(const FString& Expression);

	/** The acts that the player could start now. About keeps those that involve one thing. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 AskActs(const FString& About);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Save();

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Load(const FString& SavedText);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Restart(int64 Seed);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Pause();

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Resume();

	/** With bStop, the story ends and the server exits. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Bye(bool bStop);

	virtual void Deinitialize() override;
	virtual void Tick(float DeltaTime) override;
	virtual TStatId GetStatId() const override;

	/** So that a pause menu can save and load. */
	virtual bool IsTickableWhenPaused() const override { return true; }

private:
	friend class UGreenroomActorComponent;

	void Disconnect();
	void RelayStory();
	void RelayReplies();
	void AdoptTaggedActors();

	TSharedPtr<greenroom::Client> Client;
	bool bSendsTicks = false;
};
