#pragma once

#include "CoreMinimal.h"
#include "GreenroomTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "greenroom/client.hpp"
#include "GreenroomSubsystem.generated.h"

class AActor;
class UGreenroomStory;
class ULevel;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnWelcome, const FGreenroomWelcome&, Welcome);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnThing, const FGreenroomThing&, Thing);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnCue, const FGreenroomCue&, Cue);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FGreenroomOnCancel, int64, Cue, const FString&, Who);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnPose, const FGreenroomPose&, Pose);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_FiveParams(FGreenroomOnRuling, int64, Id, const FString&, Act, bool, bAllowed,
                                              const FString&, Why, const FString&, Instead);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(FGreenroomOnAnswer, int64, Id, const FString&, Value,
                                              const TArray<FGreenroomChoice>&, Choices, bool, bMore);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FGreenroomOnChanged, int64, Id, const FString&, Value);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FGreenroomOnRelabelled, const FString&, Who, const FString&, Label);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FGreenroomOnInert, const FString&, Who, bool, bInert);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FGreenroomOnSaved, int64, Id, const FString&, SavedText);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnJournal, const FGreenroomEntry&, Entry);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGreenroomOnTicked, double, Time);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FGreenroomOnError, int64, Id, const FString&, Message, bool, bFatal);
DECLARE_DYNAMIC_MULTICAST_DELEGATE(FGreenroomOnDisconnected);

/**
 * A world's way to the story, which goes on when the level changes. Each function that sends returns the id that its
 * reply or error will have, or 0 if nothing was sent.
 */
UCLASS()
class GREENROOM_API UGreenroomSubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	/** Comes on connecting, after Load and Restart, and in a new level. Drop all that was playing. */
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

	/** Id is what Subscribe returned, and Value is as for OnAnswer. */
	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnChanged OnChanged;

	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnRelabelled OnRelabelled;

	/** A character stays on the set but acts no more, as the dead do, or acts again. */
	UPROPERTY(BlueprintAssignable, Category = "Greenroom")
	FGreenroomOnInert OnInert;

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

	/**
	 * Plays the settings' Scenario, or with none calls the server until it answers, and again whenever it goes away.
	 * A story that was begun with the same settings goes on, so each level may call this.
	 */
	UFUNCTION(BlueprintCallable, Category = "Greenroom", meta = (AutoCreateRefTerm = "Settings"))
	void Connect(const FGreenroomSettings& Settings);

	/** Begins afresh, by a transport of the game's own. The settings' Scenario, Host and Port are not used. */
	void ConnectBy(std::unique_ptr<greenroom::Transport> Transport, const FGreenroomSettings& Settings);

	/** A story in this process ends, and a server's pauses. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	void Disconnect();

	UFUNCTION(BlueprintPure, Category = "Greenroom")
	bool IsConnected() const;

	/** A thing as it now stands. It returns false if the story has none of that name. */
	UFUNCTION(BlueprintPure, Category = "Greenroom")
	bool FindThing(const FString& Name, FGreenroomThing& Thing) const;

	/** Null before Connect. Its callbacks are this subsystem's own. */
	TSharedPtr<greenroom::Client> GetClient() const;

	/** Outputs are for the ports of a Groot2 leaf. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom", meta = (AutoCreateRefTerm = "Outputs"))
	int64 Done(int64 Cue, const TMap<FString, FString>& Outputs);

	/** With bRetry, the cue is sent again after a pause. A walk always is. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Failed(int64 Cue, const FString& Why, bool bRetry = false);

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

	/** With bInstant, it is checked and done at once, with no walk and no cue, as a shop needs. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Attempt(const FString& Act, bool bInstant = false);

	/** Drops a player's attempts that have not started. With no Who, the first player's. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Withdraw(const FString& Who = TEXT(""));

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Happened(const FString& Act);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Hold(const FString& Who);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Release(const FString& Who);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 SetFact(const FString& Effect);

	/** Values are its own, as in `gold = 99; armed = true`. At is used only with bAtPoint. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom", meta = (AdvancedDisplay = "3"))
	int64 Spawn(const FString& Name, const FString& Like, const FString& Place, const FString& Label = TEXT(""),
	            const FString& Pronouns = TEXT(""), const FString& Values = TEXT(""), bool bAtPoint = false,
	            FVector At = FVector::ZeroVector);

	/** Changes what a thing is called. Whichever is empty stays as it was. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Relabel(const FString& Who, const FString& Label, const FString& Pronouns);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Remove(const FString& Who, bool bForget = false);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Ask(const FString& Expression);

	/** The acts that Who, or the first player, could start now. About keeps those that involve one thing. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 AskActs(const FString& About, const FString& Who = TEXT(""));

	/** OnChanged comes at once, and whenever the value changes. It goes on across a load and a change of level. */
	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Subscribe(const FString& Expression);

	UFUNCTION(BlueprintCallable, Category = "Greenroom")
	int64 Unsubscribe(int64 Subscription);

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

	virtual void Initialize(FSubsystemCollectionBase& Collection) override;
	virtual void Deinitialize() override;
	virtual void Tick(float DeltaTime) override;
	virtual TStatId GetStatId() const override;

	/** So that a pause menu can save and load. */
	virtual bool IsTickableWhenPaused() const override { return true; }

private:
	UGreenroomStory* GetStory() const;
	void TakeOver(const TSharedPtr<greenroom::Client>& Client);
	void RelayStory(greenroom::Client& Client);
	void RelayReplies(greenroom::Client& Client);
	void Greet(const greenroom::Welcome& Welcome);
	void Report(int64 Id, const FString& Message, bool bFatal);

	void WatchForArrivals();
	void NoteLevel(ULevel* Level, UWorld* World);
	void NoteActor(AActor* Actor);
	void AdoptArrivals();
	void AdoptEveryone();

	/** The client whose callbacks are this subsystem's events. */
	TWeakPtr<greenroom::Client> Relayed;

	/** The actors that have come since the last tick. */
	TArray<TWeakObjectPtr<AActor>> Arrivals;
};
