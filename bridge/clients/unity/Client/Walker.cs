using System.Linq;

namespace Greenroom
{
    // Performs one character's walks with an engine's navigation, and tells the story how each went.
    sealed class Walker
    {
        const double PoseSeconds = 0.1;

        // One who makes less than this share of their way in so many seconds is blocked.
        const double LeastHeadway = 0.2, HeadwaySeconds = 1.5;

        // The story has put them somewhere, or turned them, since the last step.
        public bool WasPlaced = true, WasTurned;

        readonly Client client;
        readonly string who;
        readonly ILegs legs;
        Cue walk;
        Vec3 landmark;
        double sincePose, sinceLandmark;

        public Walker(Client client, string who, ILegs legs)
        {
            this.client = client;
            this.who = who;
            this.legs = legs;
        }

        public void Step(double dt)
        {
            Thing thing = client.Find(who);
            if ((WasPlaced || WasTurned) && thing.Facing != null) legs.Face(thing.Facing.Value);
            WasTurned = false;
            if (WasPlaced)
            {
                TakePlace(thing.At.Value);
                return;
            }
            Cue wanted = client.State.IsSettled(who) ? client.State.WalkOf(who) : null;
            if (wanted != walk)
            {
                Halt();
                if (wanted != null) SetOff(wanted);
            }
            else if (walk != null)
            {
                WalkOn(dt);
            }
        }

        // Stops, and says where.
        public void Halt()
        {
            if (walk == null) return;
            walk = null;
            legs.Stop();
            if (!WasPlaced) SendPose();
        }

        // A pose of their walk may have crossed the story's word, and put them back.
        void TakePlace(Vec3 at)
        {
            bool wasWalking = walk != null;
            Halt();
            legs.Put(at);
            WasPlaced = false;
            if (wasWalking) SendPose();
        }

        void SetOff(Cue cue)
        {
            walk = cue;
            landmark = legs.At;
            sinceLandmark = 0;
            if (cue.Path.Length == 0 || !legs.Go(cue.Path.Last(), cue.Speed)) Finish(false);
        }

        void WalkOn(double dt)
        {
            Stride stride = legs.Stride;
            if (stride.IsPlanning) return;
            if (stride.HasStopped || IsBlocked(dt))
            {
                Finish(!stride.IsPartial && client.Ground.IsNear(legs.At, walk.Path.Last(), legs.Reach));
                return;
            }

            // What they hold follows them in every frame, though the story is told less often.
            client.State.NoteOwnPose(who, legs.At, legs.Facing);
            sincePose += dt;
            if (sincePose >= PoseSeconds) SendPose();
        }

        bool IsBlocked(double dt)
        {
            sinceLandmark += dt;
            if (sinceLandmark < HeadwaySeconds) return false;
            double pace = client.Ground.Distance(landmark, legs.At) / sinceLandmark;
            landmark = legs.At;
            sinceLandmark = 0;
            return pace < LeastHeadway * walk.Speed;
        }

        void Finish(bool isAtGoal)
        {
            Cue ended = walk;
            Halt();
            if (isAtGoal || (ended.Anywhere && client.Ground.IsInside(client.State.FindPlace(ended.To), legs.At)))
                client.Done(ended.Id);
            else
                client.Failed(ended.Id, "there is no way through");
        }

        void SendPose()
        {
            sincePose = 0;
            if (client.State.IsSettled(who) && client.Find(who).Place != null) client.Pose(who, legs.At, legs.Facing);
        }
    }
}
