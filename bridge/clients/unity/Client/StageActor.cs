using System;
using System.Collections.Generic;
using System.Linq;

namespace Greenroom
{
    /// <summary>
    /// One object of the game's, cast as one thing in the story. It can join and leave at any time. While a thing has
    /// no actor, the built-in stage plays it.
    /// </summary>
    public sealed class StageActor
    {
        /// <summary>
        /// Drop all that was playing, and take up this state. It comes on joining, on a spawn and at each welcome, when
        /// it is null if the story has no such thing. The cues in flight follow.
        /// </summary>
        public event Action<Thing> OnReset;

        public event Action<Cue> OnCue;
        public event Action<Cancel> OnCancel;
        public event Action<StagePose> OnPose;
        public event Action<Relabelled> OnRelabelled;
        public event Action<Inert> OnInert;

        readonly Follower follower = new Follower();
        string[] can;
        ILegs legs;
        Walker walker;

        /// <summary>Null unless it has joined.</summary>
        public Client Client { get; private set; }

        public string Who { get; private set; }

        /// <summary>Whether the story has had this thing, though a load may have taken it away since.</summary>
        public bool WasInStory { get; private set; }

        /// <summary>False for what is off the set, gone from the story, or held by someone who has no actor.</summary>
        public bool Shown { get; private set; }

        public Vec3 At => follower.At;
        public Vec3 Facing => follower.Facing;
        public double Speed => Shown ? follower.Speed : 0;

        /// <summary>Whether its legs move it. If not, put it where At and Facing say.</summary>
        public bool Walks => walker != null;

        /// <summary>The cues that it performs and reports on, besides those of the hello.</summary>
        public string[] Can
        {
            get {
                return can;
            }
            set {
                if (value == can) return;
                can = value;
                Client?.Roll.Claim(Who);
            }
        }

        /// <summary>With these it performs its character's walks, even one that has begun.</summary>
        public ILegs Legs
        {
            get {
                return legs;
            }
            set {
                if (value == legs) return;
                StopWalking();
                legs = value;
                Client?.Roll.Claim(Who);
            }
        }

        internal IEnumerable<string> Abilities
        {
            get {
                IEnumerable<string> own = can ?? Array.Empty<string>();
                return legs == null ? own : own.Concat(new[] { "walk" });
            }
        }

        /// <summary>If the story has this thing, OnReset and its cues in flight come before this returns.</summary>
        public void Join(Client client, string who)
        {
            if (client == null) throw new ArgumentNullException(nameof(client));
            if (who == null) throw new ArgumentNullException(nameof(who));
            Leave();

            // What a further player has not been told of is out of their sight.
            WasInStory = client.IsPlayer || (WasInStory && who == Who);
            Client = client;
            Who = who;
            follower.Reset();
            client.Roll.Add(this);
            Thing thing = client.Find(who);
            if (thing == null) return;
            Note(thing);
            Announce(thing);
            foreach (Cue cue in client.State.Playing(who))
            {
                if (Client == client && Who == who) Announce(cue);
            }
        }

        /// <summary>Hands its cues back to the built-in stage, which walks on from where it stands.</summary>
        public void Leave()
        {
            StopWalking();
            Client?.Roll.Remove(this);
            Client = null;
        }

        /// <summary>Call once a frame. It returns false, and moves nothing, until the story has had this
        /// thing.</summary>
        public bool Step(double dt)
        {
            if (Client == null) return false;
            Shown = follower.Step(Client, Who, dt) && follower.Shown && !IsHeldUnseen();
            if (!Shown || !IsLead())
                StopWalking();
            else
                (walker = walker ?? new Walker(Client, Who, legs)).Step(dt);
            return WasInStory;
        }

        internal void Note(object message)
        {
            bool isReset = message is Welcome || message is Thing;
            if (isReset) follower.Reset();
            if (isReset) WasInStory |= Client.Find(Who) != null;
            if (walker == null) return;
            walker.WasPlaced |= isReset || message is StagePose;
            walker.WasTurned |= (message as Cue)?.Do == "face";
        }

        internal void Announce(object message)
        {
            if (message is Welcome || message is Thing) OnReset?.Invoke(Client.Find(Who));
            if (message is Cue) OnCue?.Invoke((Cue)message);
            if (message is Cancel) OnCancel?.Invoke((Cancel)message);
            if (message is StagePose) OnPose?.Invoke((StagePose)message);
            if (message is Relabelled) OnRelabelled?.Invoke((Relabelled)message);
            if (message is Inert) OnInert?.Invoke((Inert)message);
        }

        bool IsHeldUnseen()
        {
            string holder = Client.Find(Who).Holder;
            return holder != null && Client.Roll.Of(holder).Length == 0;
        }

        // Of two actors for one character, the later walks and the other follows.
        bool IsLead()
        {
            return legs != null && Client.Performs &&
                   Array.FindLast(Client.Roll.Of(Who), actor => actor.legs != null) == this;
        }

        void StopWalking()
        {
            walker?.Halt();
            walker = null;
        }
    }
}
