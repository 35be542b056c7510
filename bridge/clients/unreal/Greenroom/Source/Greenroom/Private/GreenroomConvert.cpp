#include "GreenroomConvert.h"

namespace GreenroomConvert
{
std::string ToUtf8(const FString& Text) { return TCHAR_TO_UTF8(*Text); }

std::vector<std::string> ToUtf8(const TArray<FString>& Texts)
{
	std::vector<std::string> Out;
	for (const FString& Text : Texts) Out.push_back(ToUtf8(Text));
	return Out;
}

greenroom::Vec3 ToVec3(const FVector& Point) { return {Point.X, Point.Y, Point.Z}; }
greenroom::Vec3 ToFacing(const FRotator& Rotation) { return ToVec3(FRotator(0, Rotation.Yaw, 0).Vector()); }

greenroom::Json ToJson(const TMap<FString, FString>& Fields)
{
	greenroom::Json Out;
	for (const auto& Field : Fields) Out.set(ToUtf8(Field.Key), ToUtf8(Field.Value));
	return Out;
}

greenroom::Hello ToHello(const FGreenroomSettings& Settings)
{
	greenroom::Hello Out;
	Out.can = ToUtf8(Settings.Can);
	Out.lockstep = Settings.bLockstep;
	Out.origin = ToVec3(Settings.Origin);
	Out.patience = Settings.Patience;
	Out.token = ToUtf8(Settings.Token);
	Out.plays = ToUtf8(Settings.Plays);
	Out.watch = Settings.bWatch;
	Out.takeover = Settings.bTakeover;
	return Out;
}

FString AsText(const greenroom::Json& Value)
{
	const bool bPlain = Value.is_null() || Value.kind() == greenroom::Json::Kind::text;
	return FromStory(bPlain ? Value.text() : Value.dump());
}

FString FromStory(const std::string& Text) { return FString(UTF8_TO_TCHAR(Text.c_str())); }
FVector FromStory(const greenroom::Vec3& Point) { return FVector(Point.x, Point.y, Point.z); }

static FVector OrZero(const std::optional<greenroom::Vec3>& Point)
{
	return FromStory(Point.value_or(greenroom::Vec3()));
}

static TMap<FString, FString> AsMap(const greenroom::Json& Object)
{
	TMap<FString, FString> Out;
	for (const std::string& Key : Object.keys()) Out.Add(FromStory(Key), AsText(Object[Key]));
	return Out;
}

FGreenroomPlace FromStory(const greenroom::Place& In)
{
	FGreenroomPlace Out;
	Out.Name = FromStory(In.name);
	Out.Label = FromStory(In.label);
	Out.At = FromStory(In.at);
	Out.Size = FromStory(In.size);
	Out.bOutdoors = In.outdoors;
	Out.Inside = FromStory(In.inside);
	return Out;
}

FGreenroomWay FromStory(const greenroom::Way& In)
{
	FGreenroomWay Out;
	Out.Between = Each(In.between);
	Out.Mouths = Each(In.mouths);
	Out.Door = FromStory(In.door);
	Out.bSeeThrough = In.see_through;
	return Out;
}

FGreenroomMood FromStory(const greenroom::Mood& In)
{
	FGreenroomMood Out;
	Out.Name = FromStory(In.name);
	Out.Icon = FromStory(In.icon);
	Out.Level = In.level;
	Out.Rest = In.rest;
	Out.Seconds = In.seconds.value_or(-1);
	return Out;
}

FGreenroomThing FromStory(const greenroom::Thing& In)
{
	FGreenroomThing Out;
	Out.Name = FromStory(In.name);
	Out.Label = FromStory(In.label);
	Out.Kind = FromStory(In.kind);
	Out.Is = FromStory(In.is);
	Out.Place = FromStory(In.place);
	Out.Holder = FromStory(In.holder);
	Out.At = OrZero(In.at);
	Out.Facing = OrZero(In.facing);
	Out.bClosed = In.closed;
	Out.Speed = In.speed;
	Out.bInert = In.inert;
	Out.Moods = Each(In.moods);
	return Out;
}

FGreenroomPlayer FromStory(const greenroom::Player& In)
{
	FGreenroomPlayer Out;
	Out.Who = FromStory(In.who);
	Out.bHasBody = In.body;
	Out.May = Each(In.may);
	return Out;
}

FGreenroomWelcome FromStory(const greenroom::Welcome& In)
{
	FGreenroomWelcome Out;
	Out.Title = FromStory(In.title);
	Out.Time = In.t;
	Out.Seed = In.seed;
	Out.Places = Each(In.places);
	Out.Ways = Each(In.ways);
	Out.Things = Each(In.things);
	Out.Warnings = Each(In.warnings);
	Out.Players = Each(In.players);
	if (!In.player) return Out;
	Out.Player = FromStory(In.player->who);
	Out.bPlayerHasBody = In.player->body;
	Out.PlayerMay = Each(In.player->may);
	return Out;
}

FGreenroomMention FromStory(const greenroom::Mention& In)
{
	FGreenroomMention Out;
	Out.Text = FromStory(In.text);
	Out.About = FromStory(In.about);
	return Out;
}

FGreenroomChoice FromStory(const greenroom::Choice& In)
{
	FGreenroomChoice Out;
	Out.Act = FromStory(In.act);
	Out.Group = FromStory(In.group);
	Out.Topic = FromStory(In.topic);
	Out.Text = FromStory(In.text);
	Out.About = Each(In.about);
	return Out;
}

FGreenroomCue FromStory(const greenroom::Cue& In)
{
	FGreenroomCue Out;
	Out.Id = In.id;
	Out.Time = In.t;
	Out.Who = FromStory(In.who);
	Out.Verb = FromStory(In.verb);
	Out.bReport = In.report;
	Out.Timeout = In.timeout.value_or(-1);
	Out.Seconds = In.seconds.value_or(-1);
	Out.Signals = Each(In.signals);
	Out.To = FromStory(In.to);
	Out.Name = FromStory(In.name);
	Out.Text = FromStory(In.text);
	Out.Line = FromStory(In.line);
	Out.Clip = FromStory(In.clip);
	Out.Mentions = Each(In.mentions);
	Out.Choices = Each(In.choices);
	Out.DefaultAct = FromStory(In.default_act);
	Out.Icon = FromStory(In.icon);
	Out.Path = Each(In.path);
	Out.bAnywhere = In.anywhere;
	Out.Facing = OrZero(In.facing);
	Out.Speed = In.speed;
	Out.Level = In.level;
	Out.Rest = In.rest;
	Out.bNarration = In.narration;
	Out.bQuestion = In.question;
	Out.Args = AsMap(In.args);
	return Out;
}

FGreenroomPose FromStory(const greenroom::Pose& In)
{
	FGreenroomPose Out;
	Out.Who = FromStory(In.who);
	Out.Place = FromStory(In.place);
	Out.At = OrZero(In.at);
	Out.Facing = OrZero(In.facing);
	Out.bMoving = In.moving;
	Out.bClosed = In.closed.value_or(false);
	return Out;
}

FGreenroomEntry FromStory(const greenroom::JournalEntry& In)
{
	FGreenroomEntry Out;
	Out.Time = In.t;
	Out.Type = FromStory(In.type);
	Out.Who = FromStory(In.who);
	Out.Fields = AsMap(In.fields);
	return Out;
}
} // namespace GreenroomConvert
