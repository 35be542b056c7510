// The messages of the stage protocol. A name that is null or absent on the wire is null here, and a list is empty.
using System;

namespace Greenroom
{
    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    public sealed class Hello
    {
        public string Engine = "Unity";
        public string[] Can = Array.Empty<string>();
        public bool Lockstep;
        public string Axes = "unity";
        public Vec3 Origin;
        public double? Patience;
        public string Token;
        public bool Watch, Takeover;
    }

    public sealed class Player
    {
        public string Who;
        public bool Body;
        public string[] May;
    }

    public sealed class Place
    {
        public string Name, Label;
        public Vec3 At, Size;
        public bool Outdoors;
        /// <summary>The prop that it is inside, or null.</summary>
        public string Inside;
    }

    public sealed class Way
    {
        public string[] Between;
        public Vec3[] Mouths;
        public string Door;
        public bool SeeThrough;
    }

    public sealed class Mood
    {
        public string Name, Icon;
        public double Level, Rest;
        public double? Seconds;
    }

    public sealed class Thing
    {
        public string Name, Label, Kind, Is, Place, Holder;
        public Vec3? At, Facing;
        public bool Closed;
        public double Speed;
        public Mood[] Moods;
    }

    public sealed class Welcome
    {
        public int Protocol;
        public string Title;
        public double T, TicksPerSecond;
        public ulong Seed;
        public Player Player;
        public Place[] Places;
        public Way[] Ways;
        public Thing[] Things;
        public string[] Warnings;
    }

    public sealed class Mention
    {
        public string Text, About;
    }

    public sealed class Cue
    {
        public ulong Id;
        public double T;
        public string Who, Do;
        public bool Report;
        public double? Timeout, Seconds;
        public string[] Signals;
        public string To, Name, Text, Line, Clip, Icon;
        public Mention[] Mentions;
        /// <summary>Of an offer: each has its Text, and an Act to attempt.</summary>
        public Choice[] Choices;
        public string Default;
        public Vec3[] Path;
        public Vec3? Facing;
        public double Speed, Level, Rest;
        public bool Narration, Question;
        public Json Args;
    }

    public sealed class Cancel
    {
        public ulong Cue;
        public string Who;
    }

    /// <summary>The protocol's pose. UnityEngine has a Pose of its own.</summary>
    public sealed class StagePose
    {
        public string Who, Place;
        public Vec3? At, Facing;
        public bool Moving;
        public bool? Closed;
    }

    public sealed class Ruling
    {
        public ulong Id;
        public string Act, Why, Instead;
        public bool Allowed;
    }

    public sealed class Choice
    {
        public string Act, Group, Topic, Text;
        public string[] About;
    }

    public sealed class Answer
    {
        public ulong Id;
        public Json Value;
        public string[] Acts;
        public Choice[] Choices;
        public bool More;
    }

    public sealed class Saved
    {
        public ulong Id;
        public string Save;
    }

    public sealed class JournalEntry
    {
        public double T;
        public string Type, Who;

        /// <summary>The whole entry.</summary>
        public Json Fields;
    }

    public sealed class Error
    {
        public ulong Id;
        public string Message;
        public bool Fatal;
    }
}
