// Gives a component to each actor that has a `greenroom:` tag, whenever it comes into the world.
#include "Engine/Level.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/Actor.h"
#include "GreenroomActorComponent.h"
#include "GreenroomSubsystem.h"

static void Adopt(AActor& Actor)
{
	for (const FName& Tag : Actor.Tags)
	{
		FString Name = Tag.ToString();
		if (!Name.RemoveFromStart(TEXT("greenroom:"))) continue;
		if (Actor.FindComponentByClass<UGreenroomActorComponent>()) return;
		UGreenroomActorComponent* Part = NewObject<UGreenroomActorComponent>(&Actor);
		Part->Who = Name;
		Actor.AddInstanceComponent(Part);
		Part->RegisterComponent();
		return;
	}
}

void UGreenroomSubsystem::WatchForArrivals()
{
	FWorldDelegates::LevelAddedToWorld.AddUObject(this, &UGreenroomSubsystem::NoteLevel);
	GetWorld()->AddOnActorSpawnedHandler(
	    FOnActorSpawned::FDelegate::CreateUObject(this, &UGreenroomSubsystem::NoteActor));
}

void UGreenroomSubsystem::NoteLevel(ULevel* Level, UWorld* World)
{
	if (!Level || World != GetWorld()) return;
	for (AActor* Actor : Level->Actors) NoteActor(Actor);
}

// It waits for the tick, by when whoever spawned it has given it its tags and components.
void UGreenroomSubsystem::NoteActor(AActor* Actor)
{
	if (Actor && Relayed.IsValid()) Arrivals.Add(Actor);
}

void UGreenroomSubsystem::AdoptArrivals()
{
	const TArray<TWeakObjectPtr<AActor>> Arrived = MoveTemp(Arrivals);
	for (const TWeakObjectPtr<AActor>& Actor : Arrived)
	{
		if (Actor.IsValid()) Adopt(*Actor.Get());
	}
}

void UGreenroomSubsystem::AdoptEveryone()
{
	for (TActorIterator<AActor> Actor(GetWorld()); Actor; ++Actor) Adopt(**Actor);
}
