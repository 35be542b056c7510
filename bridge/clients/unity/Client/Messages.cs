// Generated from bridge/src/protocol.rs, which says how. Do not edit.
// The messages of the stage protocol. A name that is null or absent on the wire is null here, and a list is empty.
// clang-format off
using System;
using System.Collections.Generic;

namespace Greenroom
{
    /// <summary>A rectangle of the set.</summary>
    public sealed class Place
    {
        public string Name;
        public string Label;
        /// <summary>The middle of its floor.</summary>
        public Vec3 At;
        public Vec3 Size;
        public bool Outdoors;
        /// <summary>The prop that it is inside, and goes with.</summary>
        public string Inside;
    }

    /// <summary>Whom a player plays.</summary>
    public sealed class Player
    {
        public string Who;
        /// <summary>False for the unseen player.</summary>
        public bool Body;
        /// <summary>The actions that they may attempt.</summary>
        public string[] May;
    }

    /// <summary>A mood, which goes from `level` to `rest` along a straight line.</summary>
    public sealed class Mood
    {
        public string Name;
        public string Icon;
        public double Level;
        public double Rest;
        /// <summary>How long that takes, or null if it does not fade.</summary>
        public double? Seconds;
    }

    /// <summary>
    /// A character, prop, mark or door. As a message, it has just been spawned, or has come into
    /// the sight of a peer that plays.
    /// </summary>
    public sealed class Thing
    {
        public string Name;
        public string Label;
        /// <summary>Its kind in the scenario.</summary>
        public string Kind;
        public string Is;
        /// <summary>Null if it is not on the set.</summary>
        public string Place;
        public Vec3? At;
        /// <summary>A level unit vector.</summary>
        public Vec3? Facing;
        /// <summary>For a door.</summary>
        public bool Closed;
        /// <summary>For a prop.</summary>
        public string Holder;
        /// <summary>For a character.</summary>
        public bool Inert;
        /// <summary>For a character.</summary>
        public Mood[] Moods;
        /// <summary>For a character.</summary>
        public bool Moving;
        /// <summary>For a character, in units a second.</summary>
        public double Speed;
    }

    /// <summary>A join between two places.</summary>
    public sealed class Way
    {
        public string[] Between;
        /// <summary>A point on the edge of each place.</summary>
        public Vec3[] Mouths;
        public string Door;
        public bool SeeThrough;
    }

    /// <summary>
    /// The set and the cast as they stand. It answers `hello`, `load` and `restart`: drop all that
    /// was playing.
    /// </summary>
    public sealed class Welcome
    {
        public ulong Protocol;
        public string Title;
        public double T;
        public ulong Seed;
        public ulong TicksPerSecond;
        /// <summary>The first of `players`.</summary>
        public Player Player;
        /// <summary>The players, or those that this peer plays.</summary>
        public Player[] Players;
        public Place[] Places;
        public Way[] Ways;
        public Thing[] Things;
        /// <summary>After a `load`, what in the save no longer fits.</summary>
        public string[] Warnings;
        /// <summary>This peer only watches.</summary>
        public bool Watching;
    }

    /// <summary>Something that a writer has marked a part of a line with.</summary>
    public sealed class Markup
    {
        public string Name;
        /// <summary>How many code points of the line's text come before it.</summary>
        public ulong Start;
        /// <summary>How many it covers.</summary>
        public ulong Length;
        public Json Properties;
    }

    /// <summary>A name or a phrase in a line.</summary>
    public sealed class Mention
    {
        /// <summary>The words, as the line has them.</summary>
        public string Text;
        /// <summary>What it stands for. Give this to `ask`, for the choices that relate to it.</summary>
        public string About;
    }

    /// <summary>
    /// An act that is open to the player. Its `group`, `topic` and `text` are three levels of a
    /// menu.
    /// </summary>
    public sealed class Choice
    {
        /// <summary>The things, goals, tasks and facts that it has to do with.</summary>
        public string[] About;
        /// <summary>Text for `attempt`.</summary>
        public string Act;
        public string Group;
        public string Text;
        public string Topic;
    }

    /// <summary>An answer that is shown and cannot be given.</summary>
    public sealed class Unavailable
    {
        /// <summary>Where it comes among all the answers, from 0.</summary>
        public ulong Index;
        public string Text;
    }

    /// <summary>Something to show.</summary>
    public sealed class Cue
    {
        /// <summary>Its id.</summary>
        public ulong Id;
        public double T;
        public string Who;
        /// <summary>The story waits for `done` or `failed`.</summary>
        public bool Report;
        /// <summary>Its kind.</summary>
        public string Do;
        /// <summary>The moments that a tree is waiting to hear of.</summary>
        public string[] Signals;
        /// <summary>How long the story waits before it fails the cue.</summary>
        public double? Timeout;
        /// <summary>For walk, face, say, attach, custom.</summary>
        public string To;
        /// <summary>
        /// For walk. It starts where they stand, and is only a forecast if the built-in stage does
        /// the walking.
        /// </summary>
        public Vec3[] Path;
        /// <summary>For walk. Units a second.</summary>
        public double Speed;
        /// <summary>For walk. `to` is a place, and any point in it that the walker can reach will do.</summary>
        public bool Anywhere;
        /// <summary>For face. A level unit vector.</summary>
        public Vec3? Facing;
        /// <summary>For animate, mood.</summary>
        public string Name;
        /// <summary>For animate, say, offer, mood, custom.</summary>
        public double? Seconds;
        /// <summary>For say.</summary>
        public string Text;
        /// <summary>For say. The line's stable id.</summary>
        public string Line;
        /// <summary>For say. The id of this very wording.</summary>
        public string Clip;
        /// <summary>For say.</summary>
        public Mention[] Mentions;
        /// <summary>For say. The line is about `who`, and is not spoken by them.</summary>
        public bool Narration;
        /// <summary>For say.</summary>
        public Markup[] Markup;
        /// <summary>For say. The line's hashtags.</summary>
        public string[] Tags;
        /// <summary>For offer.</summary>
        public Choice[] Choices;
        /// <summary>For offer. The act that is taken when the time is up.</summary>
        public string Default;
        /// <summary>For offer. Answers to show, which cannot be given.</summary>
        public Unavailable[] Unavailable;
        /// <summary>For mood.</summary>
        public string Icon;
        /// <summary>For mood.</summary>
        public double Level;
        /// <summary>For mood.</summary>
        public double Rest;
        /// <summary>For custom. The values of its input ports.</summary>
        public Json Args;
        /// <summary>For custom. It is a condition: `done` means yes, and `failed` means no.</summary>
        public bool Question;
    }

    /// <summary>Stop a cue, and do not answer it.</summary>
    public sealed class Cancel
    {
        public ulong Cue;
        public double T;
        public string Who;
    }

    /// <summary>Where something now is. A held prop has no poses.</summary>
    public sealed class StagePose
    {
        public string Who;
        /// <summary>Null if it has left the set.</summary>
        public string Place;
        public Vec3? At;
        /// <summary>A level unit vector.</summary>
        public Vec3? Facing;
        public bool Moving;
        /// <summary>For a door.</summary>
        public bool? Closed;
    }

    /// <summary>Whether an attempt goes ahead. One that needs a walk first can still fail on arrival.</summary>
    public sealed class Ruling
    {
        public ulong Id;
        public string Act;
        public bool Allowed;
        /// <summary>The failure mode that is played in its place.</summary>
        public string Instead;
        /// <summary>Why it is not allowed.</summary>
        public string Why;
    }

    /// <summary>The answer to `ask`: a `value`, or else `acts`, `choices` and `more`.</summary>
    public sealed class Answer
    {
        public ulong Id;
        /// <summary>A flag, a number, a name or null.</summary>
        public Json Value;
        /// <summary>Text for `attempt`.</summary>
        public string[] Acts;
        /// <summary>The same acts, for a menu.</summary>
        public Choice[] Choices;
        /// <summary>The acts were cut short.</summary>
        public bool More;
    }

    /// <summary>The value of an expression that has been subscribed to.</summary>
    public sealed class Changed
    {
        public ulong Id;
        public Json Value;
    }

    /// <summary>A thing has been given another label.</summary>
    public sealed class Relabelled
    {
        public string Who;
        public string Label;
    }

    /// <summary>
    /// A character has become inert, and so stays on the set but does nothing, or has ceased to be.
    /// </summary>
    public sealed class Inert
    {
        public string Who;
        public bool IsInert;
    }

    /// <summary>The answer to `save`.</summary>
    public sealed class Saved
    {
        public ulong Id;
        /// <summary>Keep it as it is.</summary>
        public string Save;
    }

    /// <summary>
    /// An entry of the journal. Each type has more fields, and later releases may add types and
    /// fields.
    /// </summary>
    public sealed class JournalEntry
    {
        public double T;
        public string Type;
        /// <summary>Where it happened.</summary>
        public string Place;
        public string Who;
        /// <summary>Every field.</summary>
        public Json Fields;
    }

    /// <summary>What was wrong with a message.</summary>
    public sealed class Error
    {
        public ulong Id;
        public string Message;
        /// <summary>The connection closes.</summary>
        public bool Fatal;
    }

    public sealed partial class Client
    {
        /// <summary>
        /// A character, prop, mark or door. As a message, it has just been spawned, or has come
        /// into the sight of a peer that plays.
        /// </summary>
        public event Action<Thing> OnThing;
        /// <summary>
        /// The set and the cast as they stand. It answers `hello`, `load` and `restart`: drop all
        /// that was playing.
        /// </summary>
        public event Action<Welcome> OnWelcome;
        /// <summary>Something to show.</summary>
        public event Action<Cue> OnCue;
        /// <summary>Stop a cue, and do not answer it.</summary>
        public event Action<Cancel> OnCancel;
        /// <summary>Where something now is. A held prop has no poses.</summary>
        public event Action<StagePose> OnPose;
        /// <summary>Whether an attempt goes ahead. One that needs a walk first can still fail on arrival.</summary>
        public event Action<Ruling> OnRuling;
        /// <summary>The answer to `ask`: a `value`, or else `acts`, `choices` and `more`.</summary>
        public event Action<Answer> OnAnswer;
        /// <summary>The value of an expression that has been subscribed to.</summary>
        public event Action<Changed> OnChanged;
        /// <summary>A thing has been given another label.</summary>
        public event Action<Relabelled> OnRelabelled;
        /// <summary>
        /// A character has become inert, and so stays on the set but does nothing, or has ceased to
        /// be.
        /// </summary>
        public event Action<Inert> OnInert;
        /// <summary>The answer to `save`.</summary>
        public event Action<Saved> OnSaved;
        /// <summary>An entry of the journal.</summary>
        public event Action<JournalEntry> OnJournal;
        /// <summary>All up to this story time has been sent. It comes under either clock.</summary>
        public event Action<double> OnTicked;
        /// <summary>What was wrong with a message.</summary>
        public event Action<Error> OnError;

        /// <summary>
        /// Play on, under the lockstep clock. All that follows from it comes before `ticked`. `dt`:
        /// How long for. Part of a story tick is carried over.
        /// </summary>
        public ulong Tick(double dt) =>
            Send(Encode.Message("tick")
                .Add("dt", Encode.Of(dt)));

        /// <summary>
        /// Asks for the value of an expression, or without one for the acts that the player could
        /// start now. It is answered at once. `about`: Keeps the acts that have to do with this
        /// thing, goal, task or fact. `who`: The player whose acts they are, if not the first that
        /// this peer plays.
        /// </summary>
        public ulong Ask(string expression = null, string about = null, string who = null) =>
            Send(Encode.Message("ask")
                .With("expression", expression)
                .With("about", about)
                .With("who", who));

        /// <summary>
        /// Follows an expression under this message's `id`. `changed` comes at once, and whenever
        /// its value changes.
        /// </summary>
        public ulong Subscribe(string expression) =>
            Send(Encode.Message("subscribe")
                .Add("expression", expression));

        /// <summary>
        /// Stops following an expression. `subscription`: The `id` of its `subscribe`, if that is
        /// not this message's own.
        /// </summary>
        public ulong Unsubscribe(ulong? subscription = null) =>
            Send(Encode.Message("unsubscribe")
                .With("subscription", Encode.Of(subscription)));

        /// <summary>Asks for a save. It is answered at once, by `saved`.</summary>
        public ulong Save() =>
            Send(Encode.Message("save"));

        /// <summary>
        /// Go on from a save. A new `welcome` and the cues in flight follow. `save`: The text from
        /// `saved`.
        /// </summary>
        public ulong Load(string save) =>
            Send(Encode.Message("load")
                .Add("save", save));

        /// <summary>Begin a new episode. A new `welcome` follows. `seed`: The same as before unless given.</summary>
        public ulong Restart(ulong? seed = null) =>
            Send(Encode.Message("restart")
                .With("seed", Encode.Of(seed)));

        /// <summary>Let no time pass until `resume`, whatever the clock.</summary>
        public ulong Pause() =>
            Send(Encode.Message("pause"));

        /// <summary>End a pause.</summary>
        public ulong Resume() =>
            Send(Encode.Message("resume"));

        /// <summary>
        /// The player tries an act, such as `take(player, diary)`. A `ruling` comes in the next
        /// tick. `act`: The act, as the scenario language writes it. `instant`: It is checked and
        /// done at once, with no walk and no cue, even while the story is paused.
        /// </summary>
        public ulong Attempt(string act, bool? instant = null) =>
            Send(Encode.Message("attempt")
                .Add("act", act)
                .With("instant", Encode.Of(instant)));

        /// <summary>
        /// Drops a player's attempts that are waiting their turn, and any act that they are on
        /// their way to. `who`: The player's character, if not the first.
        /// </summary>
        public ulong Withdraw(string who = null) =>
            Send(Encode.Message("withdraw")
                .With("who", who));

        /// <summary>
        /// An act took place in the game. It is not judged or cued, but has its effect and is
        /// perceived.
        /// </summary>
        public ulong Happened(string act) =>
            Send(Encode.Message("happened")
                .Add("act", act));

        /// <summary>
        /// The game changed a fact or a way, as in `door.closed = true` or `length(hall, yard) =
        /// 40`.
        /// </summary>
        public ulong Set(string effect) =>
            Send(Encode.Message("set")
                .Add("effect", effect));

        /// <summary>
        /// A new character or prop enters. `name`: Its name. `like`: The thing whose declaration it
        /// copies. `place`: The place that it enters. `label`: What it is called, if not as `like`
        /// is. This is plain text, in every language. `pronouns`: `he`, `she`, `they`, `it`, or
        /// others that someone in the scenario has. `at`: Where in that place it stands. `set`:
        /// Values of its own, as in `gold = 99; armed = true`.
        /// </summary>
        public ulong Spawn(string name, string like, string place, string label = null, string pronouns = null, Vec3? at = null, string set = null) =>
            Send(Encode.Message("spawn")
                .Add("name", name)
                .Add("like", like)
                .Add("place", place)
                .With("label", label)
                .With("pronouns", pronouns)
                .With("at", Encode.Of(at))
                .With("set", set));

        /// <summary>
        /// Changes what a thing is called. Its name stays the same. `who`: The thing. `label`:
        /// Plain text, in every language. Without this, its label stays as it was. `pronouns`: As
        /// for `spawn`. Without this, they stay as they were.
        /// </summary>
        public ulong Relabel(string who, string label = null, string pronouns = null) =>
            Send(Encode.Message("relabel")
                .Add("who", who)
                .With("label", label)
                .With("pronouns", pronouns));

        /// <summary>
        /// A character or prop leaves play. `who`: The character or prop. `forget`: Frees one that
        /// was spawned for good: nothing is kept of it, and its name can be used again.
        /// </summary>
        public ulong Remove(string who, bool? forget = null) =>
            Send(Encode.Message("remove")
                .Add("who", who)
                .With("forget", Encode.Of(forget)));

        /// <summary>The game takes a character. Their act is cancelled, and whoever wants them waits.</summary>
        public ulong Hold(string who) =>
            Send(Encode.Message("hold")
                .Add("who", who));

        /// <summary>The game gives back a character that it was holding.</summary>
        public ulong Release(string who) =>
            Send(Encode.Message("release")
                .Add("who", who));

        /// <summary>
        /// Replaces abilities. The built-in stage finishes any cue that the engine no longer can.
        /// `can`: What the engine performs and reports on, as in `hello`. `who`: One character.
        /// Without it, everyone who has no abilities of their own.
        /// </summary>
        public ulong Can(IEnumerable<string> can, string who = null) =>
            Send(Encode.Message("can")
                .Add("can", Encode.Of(can))
                .With("who", who));

        /// <summary>
        /// A cue has ended. `cue`: The cue's id. `outputs`: Values for the output ports of a Groot2
        /// leaf.
        /// </summary>
        public ulong Done(ulong cue, Json outputs = null) =>
            Send(Encode.Message("done")
                .Add("cue", Encode.Of(cue))
                .With("outputs", outputs));

        /// <summary>
        /// A cue could not be performed. `cue`: The cue's id. `why`: The reason, for the journal.
        /// `retry`: It may be possible later, so it is tried again after a pause. A walk always is.
        /// </summary>
        public ulong Failed(ulong cue, string why = null, bool? retry = null) =>
            Send(Encode.Message("failed")
                .Add("cue", Encode.Of(cue))
                .With("why", why)
                .With("retry", Encode.Of(retry)));

        /// <summary>A cue has passed one of its signals. `cue`: The cue's id. `name`: The signal's name.</summary>
        public ulong Signal(ulong cue, string name) =>
            Send(Encode.Message("signal")
                .Add("cue", Encode.Of(cue))
                .Add("name", name));

        /// <summary>
        /// Whether a character who has `senses` now sees, or hears, a thing. `who`: The character.
        /// `what`: The thing. `sees`: Whether they see it. Without this, that stays as it was.
        /// `hears`: Whether they hear it. Without this, that stays as it was.
        /// </summary>
        public ulong Sense(string who, string what, bool? sees = null, bool? hears = null) =>
            Send(Encode.Message("sense")
                .Add("who", who)
                .Add("what", what)
                .With("sees", Encode.Of(sees))
                .With("hears", Encode.Of(hears)));

        void Dispatch(Json json)
        {
            switch (json["type"].Text)
            {
            case "thing": Tell(OnThing, Decode.Thing(json)); break;
            case "welcome": Tell(OnWelcome, Decode.Welcome(json)); break;
            case "cue": Tell(OnCue, Decode.Cue(json)); break;
            case "cancel": Tell(OnCancel, Decode.Cancel(json)); break;
            case "pose": Tell(OnPose, Decode.StagePose(json)); break;
            case "ruling": Tell(OnRuling, Decode.Ruling(json)); break;
            case "answer": Tell(OnAnswer, Decode.Answer(json)); break;
            case "changed": Tell(OnChanged, Decode.Changed(json)); break;
            case "relabelled": Tell(OnRelabelled, Decode.Relabelled(json)); break;
            case "inert": Tell(OnInert, Decode.Inert(json)); break;
            case "saved": Tell(OnSaved, Decode.Saved(json)); break;
            case "journal": Tell(OnJournal, Decode.JournalEntry(json["entry"])); break;
            case "ticked": Tell(OnTicked, json["t"].Number); break;
            }
        }
    }

    static partial class Encode
    {
        public const ulong Version = 1;

        public static Json Hello(ulong protocol, string engine = null, IEnumerable<string> can = null, string clock = null, string axes = null, Vec3? origin = null, double? patience = null, string token = null, bool? watch = null, bool? takeover = null, IEnumerable<string> plays = null) =>
            Encode.Message("hello")
                .Add("protocol", Encode.Of(protocol))
                .With("engine", engine)
                .With("can", Encode.Of(can))
                .With("clock", clock)
                .With("axes", axes)
                .With("origin", Encode.Of(origin))
                .With("patience", Encode.Of(patience))
                .With("token", token)
                .With("watch", Encode.Of(watch))
                .With("takeover", Encode.Of(takeover))
                .With("plays", Encode.Of(plays));

        public static Json Bye(bool? stop = null) =>
            Encode.Message("bye")
                .With("stop", Encode.Of(stop));

        public static Json Pose(string who, Vec3? at = null, Vec3? facing = null, string place = null) =>
            Encode.Message("pose")
                .Add("who", who)
                .With("at", Encode.Of(at))
                .With("facing", Encode.Of(facing))
                .With("place", place);
    }

    static partial class Decode
    {
        public static Place Place(Json json) => new Place {
            Name = json["name"].Text,
            Label = json["label"].Text,
            At = Decode.Point(json["at"]),
            Size = Decode.Point(json["size"]),
            Outdoors = json["outdoors"].Flag,
            Inside = json["inside"].Text,
        };

        public static Player Player(Json json) => new Player {
            Who = json["who"].Text,
            Body = json["body"].Flag,
            May = Decode.Each(json["may"], item => item.Text),
        };

        public static Mood Mood(Json json) => new Mood {
            Name = json["name"].Text,
            Icon = json["icon"].Text,
            Level = json["level"].Number,
            Rest = json["rest"].Number,
            Seconds = json["seconds"].Kind == JsonKind.Null ? default(double?) : json["seconds"].Number,
        };

        public static Thing Thing(Json json) => new Thing {
            Name = json["name"].Text,
            Label = json["label"].Text,
            Kind = json["kind"].Text,
            Is = json["is"].Text,
            Place = json["place"].Text,
            At = json["at"].Kind == JsonKind.Null ? default(Vec3?) : Decode.Point(json["at"]),
            Facing = json["facing"].Kind == JsonKind.Null ? default(Vec3?) : Decode.Point(json["facing"]),
            Closed = json["closed"].Flag,
            Holder = json["holder"].Text,
            Inert = json["inert"].Flag,
            Moods = Decode.Each(json["moods"], item => Decode.Mood(item)),
            Moving = json["moving"].Flag,
            Speed = json["speed"].Number,
        };

        public static Way Way(Json json) => new Way {
            Between = Decode.Each(json["between"], item => item.Text),
            Mouths = Decode.Each(json["mouths"], item => Decode.Point(item)),
            Door = json["door"].Text,
            SeeThrough = json["see_through"].Flag,
        };

        public static Welcome Welcome(Json json) => new Welcome {
            Protocol = json["protocol"].ToWhole(),
            Title = json["title"].Text,
            T = json["t"].Number,
            Seed = json["seed"].ToWhole(),
            TicksPerSecond = json["ticks_per_second"].ToWhole(),
            Player = json["player"].Kind == JsonKind.Null ? default(Player) : Decode.Player(json["player"]),
            Players = Decode.Each(json["players"], item => Decode.Player(item)),
            Places = Decode.Each(json["places"], item => Decode.Place(item)),
            Ways = Decode.Each(json["ways"], item => Decode.Way(item)),
            Things = Decode.Each(json["things"], item => Decode.Thing(item)),
            Warnings = Decode.Each(json["warnings"], item => item.Text),
            Watching = json["watching"].Flag,
        };

        public static Markup Markup(Json json) => new Markup {
            Name = json["name"].Text,
            Start = json["start"].ToWhole(),
            Length = json["length"].ToWhole(),
            Properties = json["properties"],
        };

        public static Mention Mention(Json json) => new Mention {
            Text = json["text"].Text,
            About = json["about"].Text,
        };

        public static Choice Choice(Json json) => new Choice {
            About = Decode.Each(json["about"], item => item.Text),
            Act = json["act"].Text,
            Group = json["group"].Text,
            Text = json["text"].Text,
            Topic = json["topic"].Text,
        };

        public static Unavailable Unavailable(Json json) => new Unavailable {
            Index = json["index"].ToWhole(),
            Text = json["text"].Text,
        };

        public static Cue Cue(Json json) => new Cue {
            Id = json["cue"].ToWhole(),
            T = json["t"].Number,
            Who = json["who"].Text,
            Report = json["report"].Flag,
            Do = json["do"].Text,
            Signals = Decode.Each(json["signals"], item => item.Text),
            Timeout = json["timeout"].Kind == JsonKind.Null ? default(double?) : json["timeout"].Number,
            To = json["to"].Text,
            Path = Decode.Each(json["path"], item => Decode.Point(item)),
            Speed = json["speed"].Number,
            Anywhere = json["anywhere"].Flag,
            Facing = json["facing"].Kind == JsonKind.Null ? default(Vec3?) : Decode.Point(json["facing"]),
            Name = json["name"].Text,
            Seconds = json["seconds"].Kind == JsonKind.Null ? default(double?) : json["seconds"].Number,
            Text = json["text"].Text,
            Line = json["line"].Text,
            Clip = json["clip"].Text,
            Mentions = Decode.Each(json["mentions"], item => Decode.Mention(item)),
            Narration = json["narration"].Flag,
            Markup = Decode.Each(json["markup"], item => Decode.Markup(item)),
            Tags = Decode.Each(json["tags"], item => item.Text),
            Choices = Decode.Each(json["choices"], item => Decode.Choice(item)),
            Default = json["default"].Text,
            Unavailable = Decode.Each(json["unavailable"], item => Decode.Unavailable(item)),
            Icon = json["icon"].Text,
            Level = json["level"].Number,
            Rest = json["rest"].Number,
            Args = json["args"],
            Question = json["question"].Flag,
        };

        public static Cancel Cancel(Json json) => new Cancel {
            Cue = json["cue"].ToWhole(),
            T = json["t"].Number,
            Who = json["who"].Text,
        };

        public static StagePose StagePose(Json json) => new StagePose {
            Who = json["who"].Text,
            Place = json["place"].Text,
            At = json["at"].Kind == JsonKind.Null ? default(Vec3?) : Decode.Point(json["at"]),
            Facing = json["facing"].Kind == JsonKind.Null ? default(Vec3?) : Decode.Point(json["facing"]),
            Moving = json["moving"].Flag,
            Closed = json["closed"].Kind == JsonKind.Null ? default(bool?) : json["closed"].Flag,
        };

        public static Ruling Ruling(Json json) => new Ruling {
            Id = json["id"].ToWhole(),
            Act = json["act"].Text,
            Allowed = json["allowed"].Flag,
            Instead = json["instead"].Text,
            Why = json["why"].Text,
        };

        public static Answer Answer(Json json) => new Answer {
            Id = json["id"].ToWhole(),
            Value = json["value"],
            Acts = Decode.Each(json["acts"], item => item.Text),
            Choices = Decode.Each(json["choices"], item => Decode.Choice(item)),
            More = json["more"].Flag,
        };

        public static Changed Changed(Json json) => new Changed {
            Id = json["id"].ToWhole(),
            Value = json["value"],
        };

        public static Relabelled Relabelled(Json json) => new Relabelled {
            Who = json["who"].Text,
            Label = json["label"].Text,
        };

        public static Inert Inert(Json json) => new Inert {
            Who = json["who"].Text,
            IsInert = json["inert"].Flag,
        };

        public static Saved Saved(Json json) => new Saved {
            Id = json["id"].ToWhole(),
            Save = json["save"].Text,
        };

        public static JournalEntry JournalEntry(Json json) => new JournalEntry {
            T = json["t"].Number,
            Type = json["type"].Text,
            Place = json["place"].Text,
            Who = json["who"].Text,
            Fields = json,
        };

        public static Error Error(Json json) => new Error {
            Id = json["id"].ToWhole(),
            Message = json["message"].Text,
            Fatal = json["fatal"].Flag,
        };
    }
}
