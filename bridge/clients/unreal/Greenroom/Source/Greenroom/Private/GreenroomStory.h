#pragma once

#include "CoreMinimal.h"
#include "GreenroomTypes.h"
#include "Subsystems/GameInstanceSubsystem.h"
#include "greenroom/client.hpp"
#include "GreenroomStory.generated.h"

/** Holds the game's client, so that the story outlasts each world. UGreenroomSubsystem is how a world uses it. */
UCLASS()
class UGreenroomStory : public UGameInstanceSubsystem
{
	GENERATED_BODY()

public:
	void Open(std::unique_ptr<greenroom::Transport> Transport, const FGreenroomSettings& With);
	void Close();
	bool IsOpenWith(const FGreenroomSettings& Wanted) const;

	const TSharedPtr<greenroom::Client>& GetClient() const { return Client; }
	bool WantsTicks() const { return Settings.bLockstep && !Settings.bWatch; }

	virtual void Deinitialize() override;

private:
	TSharedPtr<greenroom::Client> Client;
	FGreenroomSettings Settings;
};
