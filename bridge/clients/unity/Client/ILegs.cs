namespace Greenroom
{
    /// <summary>How a body stands with the path that it was last sent along.</summary>
    public struct Stride
    {
        /// <summary>The path is still being worked out.</summary>
        public bool IsPlanning;

        /// <summary>It has come to the end of the path, or has lost it.</summary>
        public bool HasStopped;

        /// <summary>The path does not lead all the way.</summary>
        public bool IsPartial;
    }

    /// <summary>An engine's navigation for one body. Points are at its feet.</summary>
    public interface ILegs
    {
        Vec3 At { get; }

        /// <summary>A level unit vector.</summary>
        Vec3 Facing { get; }

        /// <summary>How near its goal a whole path must end, as one that stops at a table does.</summary>
        double Reach { get; }

        Stride Stride { get; }

        void Put(Vec3 at);
        void Face(Vec3 facing);

        /// <summary>Sets off. It returns false if it cannot, as when there is no nav mesh.</summary>
        bool Go(Vec3 goal, double speed);

        void Stop();
    }
}
