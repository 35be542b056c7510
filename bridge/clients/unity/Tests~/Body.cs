using System;
using System.Collections.Generic;
using Greenroom;

// An actor, all that it has heard, and legs that go in a straight line as far as a wall.
sealed class Body : ILegs
{
    public readonly StageActor Actor = new StageActor();
    public readonly List<Thing> Resets = new List<Thing>();
    public readonly List<Cue> Cues = new List<Cue>();

    // How far short of its goal each path ends, and whether the navigation owns up to that.
    public double ShortBy;
    public bool IsPartial, IsJammed;

    public Vec3? Goal;
    double speed;

    public Body(Engine engine, string who, bool walks = false, params string[] can)
    {
        Actor.OnReset += Resets.Add;
        Actor.OnCue += Cues.Add;
        Actor.Can = can;
        Actor.Legs = walks ? this : null;
        Actor.Join(engine.Client, who);
        Actor.Step(0);
    }

    public Vec3 At { get; private set; }
    public Vec3 Facing { get; private set; }
    public double Reach => 1;
    public Stride Stride => new Stride { HasStopped = Left < 0.001, IsPartial = IsPartial };
    double Left => Distance(At, Goal.Value) - ShortBy;

    public static double Distance(Vec3 a, Vec3 b) => Math.Sqrt(Math.Pow(a.X - b.X, 2) + Math.Pow(a.Z - b.Z, 2));

    public void Put(Vec3 at) => At = at;
    public void Face(Vec3 facing) => Facing = facing;
    public void Stop() => Goal = null;

    public bool Go(Vec3 goal, double speed)
    {
        Goal = goal;
        this.speed = speed;
        return true;
    }

    public void Step(double dt)
    {
        if (Goal != null && !IsJammed && Left > 0)
        {
            double share = Math.Min(Left, speed * dt) / Distance(At, Goal.Value);
            At = new Vec3(At.X + (Goal.Value.X - At.X) * share, At.Y, At.Z + (Goal.Value.Z - At.Z) * share);
        }
        Actor.Step(dt);
    }
}
