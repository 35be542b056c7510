using System;
using System.Collections.Generic;
using System.Linq;

namespace Greenroom
{
    /// <summary>
    /// The story as the messages so far leave it, for whatever comes late. Names match without regard to case.
    /// </summary>
    public sealed class StoryState
    {
        internal static readonly StringComparer Names = StringComparer.OrdinalIgnoreCase;

        readonly Dictionary<string, Thing> things = new Dictionary<string, Thing>(Names);
        readonly Dictionary<string, Place> places = new Dictionary<string, Place>(Names);
        readonly CuesInFlight cues = new CuesInFlight();

        // What has been sent, and has yet to be carried out or refused: each `remove` by name, and the ids of each
        // `load` and `restart`.
        readonly Dictionary<string, Json> removals = new Dictionary<string, Json>(Names);
        readonly List<ulong> replacements = new List<ulong>();

        /// <summary>The story's time, in seconds.</summary>
        public double Time { get; private set; }

        public IEnumerable<Thing> Things => things.Values;

        /// <summary>What a welcome would now say of a thing, or null.</summary>
        public Thing Find(string name) => Lookup(things, name);

        public Place FindPlace(string name) => Lookup(places, name);

        /// <summary>The cues that are awaited or have time left, oldest first: one thing's, or everyone's.</summary>
        public Cue[] Playing(string who = null) => cues.Of(who);

        internal Cue WalkOf(string who) => cues.WalkOf(who);

        // Whether a message that names this thing would find it. One that follows a `load` goes to another story.
        internal bool IsSettled(string who)
        {
            return replacements.Count == 0 && Find(who) != null && !removals.ContainsKey(who);
        }

        internal void Hear(object message)
        {
            if (message is Welcome) Begin((Welcome)message);
            if (message is Thing) Add((Thing)message);
            if (message is Cue) Play((Cue)message);
            if (message is Cancel) cues.End(((Cancel)message).Cue);
            if (message is StagePose) Move((StagePose)message);
            if (message is Relabelled) Relabel((Relabelled)message);
            if (message is Inert) Still((Inert)message);
            if (message is Error) Refuse(((Error)message).Id);
            if (message is double) Advance((double)message);
        }

        internal void Overhear(Json sent)
        {
            string type = sent["type"].Text, who = sent["who"].Text;
            if (type == "done" || type == "failed") cues.End(sent["cue"].ToWhole());
            if (type == "can" && who != null) cues.Recast(who, Decode.Each(sent["can"], verb => verb.Text));
            if (type == "load" || type == "restart") replacements.Add(sent["id"].ToWhole());
            if (type != "remove" || Find(who) == null) return;
            removals[who] = sent;
            if (Find(who).Place == null) FinishRemoval(who);
        }

        // Greenroom does not send an engine's own poses back.
        internal void NoteOwnPose(string who, Vec3? at, Vec3? facing, string place = null)
        {
            Thing thing = Find(who);
            if (thing == null) return;
            if (!string.IsNullOrEmpty(place)) thing.Place = place;
            thing.At = at ?? thing.At;
            thing.Facing = facing ?? thing.Facing;
        }

        internal void Disconnect()
        {
            cues.Clear();
            replacements.Clear();
        }

        static T Lookup<T>(Dictionary<string, T> table, string name)
        {
            T found;
            return name != null && table.TryGetValue(name, out found) ? found : default(T);
        }

        void Begin(Welcome welcome)
        {
            things.Clear();
            places.Clear();
            cues.Clear();
            removals.Clear();
            if (replacements.Count > 0) replacements.RemoveAt(0);
            Time = welcome.T;
            foreach (Thing thing in welcome.Things) Add(thing);
            foreach (Place place in welcome.Places.Where(place => place.Name != null)) places[place.Name] = place;
        }

        void Add(Thing thing)
        {
            if (thing.Name == null) return;
            things[thing.Name] = thing;
            removals.Remove(thing.Name);
        }

        void Play(Cue cue)
        {
            Advance(cue.T);
            cues.Begin(cue);
            Thing thing = Find(cue.Who);
            if (thing == null) return;
            if (cue.Do == "attach") thing.Holder = cue.To;
            if (cue.Do == "face") thing.Facing = cue.Facing ?? thing.Facing;
            if (cue.Do != "mood") return;
            var mood = new Mood { Name = cue.Name, Icon = cue.Icon, Level = cue.Level, Rest = cue.Rest };
            mood.Seconds = cue.Seconds;
            thing.Moods = thing.Moods.Where(other => other.Name != cue.Name).Concat(new[] { mood }).ToArray();
        }

        void Move(StagePose pose)
        {
            Thing thing = Find(pose.Who);
            if (thing == null) return;
            thing.Place = pose.Place;
            thing.At = pose.At ?? thing.At;
            thing.Facing = pose.Facing ?? thing.Facing;
            thing.Closed = pose.Closed ?? thing.Closed;
            thing.Moving = pose.Moving;
            if (pose.Place == null) FinishRemoval(pose.Who);
        }

        void Relabel(Relabelled change)
        {
            Thing thing = Find(change.Who);
            if (thing != null) thing.Label = change.Label;
        }

        void Still(Inert change)
        {
            Thing thing = Find(change.Who);
            if (thing != null) thing.Inert = change.IsInert;
        }

        void FinishRemoval(string who)
        {
            if (Lookup(removals, who)?["forget"].Flag == true) things.Remove(who);
            removals.Remove(who);
        }

        void Refuse(ulong id)
        {
            replacements.Remove(id);
            string who = removals.Keys.FirstOrDefault(name => removals[name]["id"].ToWhole() == id);
            if (who != null) removals.Remove(who);
        }

        void Advance(double time)
        {
            if (time <= Time) return;
            foreach (Thing thing in things.Values)
            {
                foreach (Mood mood in thing.Moods) Fade(mood, time - Time);
            }
            Time = time;
            cues.Expire(time);
        }

        static void Fade(Mood mood, double seconds)
        {
            if (!(mood.Seconds > 0)) return;
            double share = Math.Min(1, seconds / mood.Seconds.Value);
            mood.Level += (mood.Rest - mood.Level) * share;
            mood.Seconds *= 1 - share;
        }
    }
}
