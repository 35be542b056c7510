using System;
using System.Linq;

namespace Greenroom
{
    // From JSON to the classes of Messages.cs. It uses no reflection, which code stripping would break.
    static class Decode
    {
        public static Welcome Welcome(Json json) => new Welcome {
            Protocol = (int)json["protocol"].Number,
            Title = json["title"].Text,
            T = json["t"].Number,
            TicksPerSecond = json["ticks_per_second"].Number,
            Seed = json["seed"].ToWhole(),
            Player = json["player"].Kind == JsonKind.Object ? Player(json["player"]) : null,
            Places = Each(json["places"], Place),
            Ways = Each(json["ways"], Way),
            Things = Each(json["things"], Thing),
            Warnings = Names(json["warnings"]),
        };

        public static Thing Thing(Json json) => new Thing {
            Name = json["name"].Text,     Label = json["label"].Text,          Kind = json["kind"].Text,
            Is = json["is"].Text,         Place = json["place"].Text,          Holder = json["holder"].Text,
            At = MaybePoint(json["at"]),  Facing = MaybePoint(json["facing"]), Closed = json["closed"].Flag,
            Speed = json["speed"].Number, Moods = Each(json["moods"], Mood),
        };

        public static Cue Cue(Json json) => new Cue {
            Id = json["cue"].ToWhole(),
            T = json["t"].Number,
            Who = json["who"].Text,
            Do = json["do"].Text,
            Report = json["report"].Flag,
            Timeout = MaybeNumber(json["timeout"]),
            Seconds = MaybeNumber(json["seconds"]),
            Signals = Names(json["signals"]),
            To = json["to"].Text,
            Name = json["name"].Text,
            Text = json["text"].Text,
            Line = json["line"].Text,
            Clip = json["clip"].Text,
            Mentions = Each(json["mentions"], Mention),
            Choices = Each(json["choices"], Choice),
            Default = json["default"].Text,
            Icon = json["icon"].Text,
            Path = Each(json["path"], Point),
            Facing = MaybePoint(json["facing"]),
            Speed = json["speed"].Number,
            Level = json["level"].Number,
            Rest = json["rest"].Number,
            Narration = json["narration"].Flag,
            Question = json["question"].Flag,
            Args = json["args"],
        };

        public static Cancel Cancel(Json json) => new Cancel { Cue = json["cue"].ToWhole(), Who = json["who"].Text };

        public static StagePose Pose(Json json) => new StagePose {
            Who = json["who"].Text,       Place = json["place"].Text,
            At = MaybePoint(json["at"]),  Facing = MaybePoint(json["facing"]),
            Moving = json["moving"].Flag, Closed = MaybeFlag(json["closed"]),
        };

        public static Ruling Ruling(Json json) => new Ruling {
            Id = json["id"].ToWhole(), Instead = json["instead"].Text, Act = json["act"].Text,
            Why = json["why"].Text,    Allowed = json["allowed"].Flag,
        };

        public static Answer Answer(Json json) => new Answer {
            Id = json["id"].ToWhole(),  Value = json["value"],
            Acts = Names(json["acts"]), Choices = Each(json["choices"], Choice),
            More = json["more"].Flag,
        };

        public static Saved Saved(Json json) => new Saved { Id = json["id"].ToWhole(), Save = json["save"].Text };

        public static JournalEntry Entry(Json json) => new JournalEntry {
            T = json["t"].Number,
            Type = json["type"].Text,
            Who = json["who"].Text,
            Fields = json,
        };

        public static Error Error(Json json) => new Error {
            Id = json["id"].ToWhole(),
            Message = json["message"].Text,
            Fatal = json["fatal"].Flag,
        };

        static Mention Mention(Json json) => new Mention { Text = json["text"].Text, About = json["about"].Text };

        static Choice Choice(Json json) => new Choice {
            Act = json["act"].Text,   Group = json["group"].Text,   Topic = json["topic"].Text,
            Text = json["text"].Text, About = Names(json["about"]),
        };

        static Player Player(Json json) => new Player {
            Who = json["who"].Text,
            Body = json["body"].Flag,
            May = Names(json["may"]),
        };

        static Place Place(Json json) => new Place {
            Name = json["name"].Text,   Label = json["label"].Text,       At = Point(json["at"]),
            Size = Point(json["size"]), Outdoors = json["outdoors"].Flag, Inside = json["inside"].Text,
        };

        static Way Way(Json json) => new Way {
            Between = Names(json["between"]),
            Mouths = Each(json["mouths"], Point),
            Door = json["door"].Text,
            SeeThrough = json["see_through"].Flag,
        };

        static Mood Mood(Json json) => new Mood {
            Name = json["name"].Text,
            Icon = json["icon"].Text,
            Level = json["level"].Number,
            Rest = json["rest"].Number,
            Seconds = MaybeNumber(json["seconds"]),
        };

        static T[] Each<T>(Json json, Func<Json, T> decode) => json.Items.Select(decode).ToArray();
        static string[] Names(Json json) => Each(json, item => item.Text);
        static Vec3 Point(Json json) => MaybePoint(json).GetValueOrDefault();

        static Vec3? MaybePoint(Json json)
        {
            if (json.Items.Count != 3) return null;
            return new Vec3(json.Items[0].Number, json.Items[1].Number, json.Items[2].Number);
        }

        static double? MaybeNumber(Json json)
        {
            if (json.Kind != JsonKind.Number) return null;
            return json.Number;
        }

        static bool? MaybeFlag(Json json)
        {
            if (json.Kind != JsonKind.Flag) return null;
            return json.Flag;
        }
    }
}
