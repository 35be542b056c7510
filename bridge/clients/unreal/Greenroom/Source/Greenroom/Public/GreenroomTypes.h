// The protocol's messages, as Blueprint sees them. Points and speeds are in Unreal's axes and centimetres.
#pragma once

#include "CoreMinimal.h"
#include "GreenroomTypes.generated.h"

/** Where the story is, and what to say in the hello. */
USTRUCT(BlueprintType)
struct FGreenroomSettings
{
	GENERATED_BODY()

	/** If given, it is played in this process: a pack or a scenario's file under Content/Greenroom, or stock:NAME. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	FString Scenario;

	/** For a Scenario. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	int64 Seed = 1;

	/** For a Scenario: a translation's code. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	FString Language;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	FString Host = TEXT("127.0.0.1");

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	int32 Port = 4733;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	FString Token;

	/** The cues that the game performs and reports on. The built-in stage does the rest. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	TArray<FString> Can;

	/** The story keeps to game time, so it slows and pauses with the game. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	bool bLockstep = true;

	/** Where the scenario's origin lies in the level. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	FVector Origin = FVector::ZeroVector;

	/** Story seconds that a cue may overrun before it fails. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	double Patience = 10;

	/** With any, this game acts only as these players, and is told only what they perceive. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	TArray<FString> Plays;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	bool bWatch = false;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Greenroom")
	bool bTakeover = false;
};

USTRUCT(BlueprintType)
struct FGreenroomPlace
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Name;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Label;

	/** The middle of its floor. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FVector At = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FVector Size = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bOutdoors = false;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Inside;
};

USTRUCT(BlueprintType)
struct FGreenroomWay
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FString> Between;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FVector> Mouths;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Door;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bSeeThrough = false;
};

USTRUCT(BlueprintType)
struct FGreenroomMood
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Name;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Icon;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Level = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Rest = 0;

	/** How long it takes to go back to Rest, or -1 if it stays. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Seconds = -1;
};

USTRUCT(BlueprintType)
struct FGreenroomThing
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Name;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Label;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Kind;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Is;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Place;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Holder;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FVector At = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FVector Facing = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bClosed = false;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Speed = 0;

	/** A character who is on the set, to be seen, but acts no more. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bInert = false;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FGreenroomMood> Moods;
};

USTRUCT(BlueprintType)
struct FGreenroomPlayer
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Who;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bHasBody = false;

	/** The actions that they may attempt. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FString> May;
};

USTRUCT(BlueprintType)
struct FGreenroomWelcome
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Title;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Time = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	int64 Seed = 0;

	/** The first of Players, or empty if there is none. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Player;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bPlayerHasBody = false;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FString> PlayerMay;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FGreenroomPlayer> Players;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FGreenroomPlace> Places;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FGreenroomWay> Ways;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FGreenroomThing> Things;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FString> Warnings;
};

USTRUCT(BlueprintType)
struct FGreenroomMention
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Text;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString About;
};

USTRUCT(BlueprintType)
struct FGreenroomChoice
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Act;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Group;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Topic;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Text;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FString> About;
};

USTRUCT(BlueprintType)
struct FGreenroomCue
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	int64 Id = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Time = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Who;

	/** walk, face, animate, say, attach, mood, camera, or a name of the author's own. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Verb;

	/** The story waits for Done or Failed. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bReport = false;

	/** -1 if there is none. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Timeout = -1;

	/** -1 if there are none. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Seconds = -1;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FString> Signals;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString To;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Name;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Text;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Line;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Clip;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FGreenroomMention> Mentions;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FGreenroomChoice> Choices;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString DefaultAct;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Icon;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TArray<FVector> Path;

	/** For a walk: To is a place, and any point in it will do. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bAnywhere = false;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FVector Facing = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Speed = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Level = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Rest = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bNarration = false;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bQuestion = false;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TMap<FString, FString> Args;
};

USTRUCT(BlueprintType)
struct FGreenroomPose
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Who;

	/** Empty if it has left the set. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Place;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FVector At = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FVector Facing = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bMoving = false;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	bool bClosed = false;
};

/** An entry of the journal. */
USTRUCT(BlueprintType)
struct FGreenroomEntry
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	double Time = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Type;

	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	FString Who;

	/** Every field of the entry, as text. */
	UPROPERTY(BlueprintReadOnly, Category = "Greenroom")
	TMap<FString, FString> Fields;
};
