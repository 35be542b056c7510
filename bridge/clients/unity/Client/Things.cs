using System.Collections.Generic;

namespace Greenroom
{
    // Every thing, as the messages so far leave it.
    sealed class Things
    {
        readonly Dictionary<string, Thing> byName = new Dictionary<string, Thing>();

        public Thing Find(string name)
        {
            Thing found;
            return name != null && byName.TryGetValue(name, out found) ? found : null;
        }

        public void Note(object message)
        {
            if (message is Welcome) Note((Welcome)message);
            if (message is Thing) Note((Thing)message);
            if (message is Cue) Note((Cue)message);
            if (message is StagePose) Note((StagePose)message);
            if (message is Relabelled) Note((Relabelled)message);
        }

        public void Note(Welcome welcome)
        {
            byName.Clear();
            foreach (Thing thing in welcome.Things) Note(thing);
        }

        public void Note(Thing thing)
        {
            if (thing.Name != null) byName[thing.Name] = thing;
        }

        public void Note(Cue cue)
        {
            Thing prop = cue.Do == "attach" ? Find(cue.Who) : null;
            if (prop != null) prop.Holder = cue.To;
        }

        public void Note(Relabelled change)
        {
            Thing thing = Find(change.Who);
            if (thing != null) thing.Label = change.Label;
        }

        public void Note(StagePose pose)
        {
            Thing thing = Find(pose.Who);
            if (thing == null) return;
            thing.Place = pose.Place;
            thing.At = pose.At ?? thing.At;
            thing.Facing = pose.Facing ?? thing.Facing;
            thing.Closed = pose.Closed ?? thing.Closed;
        }
    }
}
