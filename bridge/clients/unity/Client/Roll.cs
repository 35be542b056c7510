using System;
using System.Collections.Generic;
using System.Linq;

namespace Greenroom
{
    // The actors that have joined a client, by name. It gives each its own messages, and says what they can perform.
    sealed class Roll
    {
        readonly Client client;
        readonly string[] everyoneCan;

        // A name may have two while one level takes another's place. An array is replaced and never changed, so a
        // handler can add or drop actors while it is being gone through.
        readonly Dictionary<string, StageActor[]> actors = new Dictionary<string, StageActor[]>(StoryState.Names);

        // Those for whom the story may be holding an actor's abilities.
        readonly HashSet<string> claimed = new HashSet<string>(StoryState.Names);

        // Those whose abilities could not be said when they changed.
        readonly HashSet<string> unsaid = new HashSet<string>(StoryState.Names);

        public Roll(Client client, string[] everyoneCan)
        {
            this.client = client;
            this.everyoneCan = everyoneCan?.ToArray() ?? Array.Empty<string>();
        }

        public StageActor[] Of(string who)
        {
            StageActor[] found;
            return who != null && actors.TryGetValue(who, out found) ? found : Array.Empty<StageActor>();
        }

        public void Add(StageActor actor)
        {
            actors[actor.Who] = Of(actor.Who).Concat(new[] { actor }).ToArray();
            Claim(actor.Who);
        }

        public void Remove(StageActor actor)
        {
            actors[actor.Who] = Of(actor.Who).Where(other => other != actor).ToArray();
            if (Of(actor.Who).Length == 0) actors.Remove(actor.Who);
            Claim(actor.Who);
        }

        // Tells the story what a character's actors can now perform. The built-in stage takes back the rest.
        public void Claim(string who)
        {
            unsaid.Remove(who);
            if (!client.Performs) return;
            string[] own = Of(who).SelectMany(actor => actor.Abilities).ToArray();
            if (own.Length == 0 && !claimed.Contains(who)) return;
            if (!client.State.IsSettled(who) || client.Can(everyoneCan.Union(own), who) == 0)
                unsaid.Add(who);
            else if (own.Length == 0)
                claimed.Remove(who);
            else
                claimed.Add(who);
        }

        public void Hear(object message)
        {
            if (message is Welcome) BeginAgain((Welcome)message);
            if (message is Error)
            {
                foreach (string name in unsaid.ToArray()) Claim(name);
            }
            string who = Subject(message);
            if (who == null) return;

            // The story drops the abilities of one whom it forgets.
            if (message is StagePose && client.State.Find(who) == null) claimed.Remove(who);
            if (message is Thing || unsaid.Contains(who)) Claim(who);
            Tell(Of(who), message);
        }

        static string Subject(object message)
        {
            if (message is StagePose) return ((StagePose)message).Who;
            if (message is Cue) return ((Cue)message).Who;
            if (message is Cancel) return ((Cancel)message).Who;
            if (message is Relabelled) return ((Relabelled)message).Who;
            if (message is Inert) return ((Inert)message).Who;
            return (message as Thing)?.Name;
        }

        void BeginAgain(Welcome welcome)
        {
            foreach (string who in actors.Keys.Union(claimed, StoryState.Names).ToArray()) Claim(who);
            Tell(actors.Values.SelectMany(some => some).ToArray(), welcome);
        }

        // All take note before any handler runs, since one may throw.
        void Tell(StageActor[] some, object message)
        {
            foreach (StageActor actor in some) actor.Note(message);
            foreach (StageActor actor in some)
            {
                if (actor.Client == client) actor.Announce(message);
            }
        }
    }
}
