#include "GreenroomStory.h"

#include "GreenroomConvert.h"

void UGreenroomStory::Open(std::unique_ptr<greenroom::Transport> Transport, const FGreenroomSettings& With)
{
	Close();
	Settings = With;
	Client = MakeShared<greenroom::Client>(std::move(Transport), GreenroomConvert::ToHello(With));
}

void UGreenroomStory::Close()
{
	if (!Client) return;
	Client->on_disconnected = nullptr;
	Client->bye();
	Client->close();
	Client.Reset();
}

bool UGreenroomStory::IsOpenWith(const FGreenroomSettings& Wanted) const
{
	return Client && Client->status() != greenroom::Status::closed &&
	       FGreenroomSettings::StaticStruct()->CompareScriptStruct(&Settings, &Wanted, 0);
}

void UGreenroomStory::Deinitialize()
{
	Close();
	Super::Deinitialize();
}
