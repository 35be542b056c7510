using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Threading;
using Greenroom;

// Runs every public static method of the test classes, or those that are named, where the decimal point is a comma.
static class Harness
{
    static int Main(string[] only)
    {
        Expect(CultureInfo.CurrentCulture.Name == "de-DE" && 0.55.ToString() == "0,55");
        const BindingFlags Tests = BindingFlags.Public | BindingFlags.Static;
        Type[] classes = { typeof(MockTests), typeof(ServeTests), typeof(ActorTests) };
        var all = classes.SelectMany(type => type.GetMethods(Tests));
        if (only.Any()) all = only.Select(name => all.Single(test => test.Name == name)).ToArray();
        return all.Count(test => !Passes(test));
    }

    static bool Passes(MethodInfo test)
    {
        Console.WriteLine("  " + test.Name);
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.Error.WriteLine(failure.InnerException);
            return false;
        }
    }

    public static void Expect(bool holds, string otherwise = "an expectation failed")
    {
        if (!holds) throw new InvalidOperationException(otherwise);
    }

    // The deadline only turns a hang into a failure.
    public static void PollUntil(this Client client, Func<bool> holds)
    {
        var clock = Stopwatch.StartNew();
        for (client.Poll(); !holds(); client.Poll())
        {
            Expect(clock.Elapsed.TotalSeconds < 60);
            Thread.Yield();
        }
    }

    public static bool Same(Vec3? point, double x, double y, double z)
    {
        Vec3 p = point.Value;
        return Math.Abs(p.X - x) + Math.Abs(p.Y - y) + Math.Abs(p.Z - z) < 0.002;
    }

    public static bool Same(Vec3? point, Vec3 other) => Same(point, other.X, other.Y, other.Z);

    public static Options Impatient() => new Options { RetrySeconds = 0, TimeoutSeconds = 60 };
}

// A client, and all that it has heard.
class Recorder
{
    public readonly Client Client;
    public readonly List<Welcome> Welcomes = new List<Welcome>();
    public readonly List<Thing> Things = new List<Thing>();
    public readonly List<Cue> Cues = new List<Cue>();
    public readonly List<Cancel> Cancels = new List<Cancel>();
    public readonly List<StagePose> Poses = new List<StagePose>();
    public readonly List<Ruling> Rulings = new List<Ruling>();
    public readonly List<Answer> Answers = new List<Answer>();
    public readonly List<Saved> Saves = new List<Saved>();
    public readonly List<JournalEntry> Journal = new List<JournalEntry>();
    public readonly List<double> Ticks = new List<double>();
    public readonly List<Error> Errors = new List<Error>();
    public int Losses;

    public Recorder(ITransport transport, Hello hello, Options options)
    {
        Client = new Client(transport, hello, options ?? Harness.Impatient());
        Client.OnWelcome += Welcomes.Add;
        Client.OnThing += Things.Add;
        Client.OnCue += Cues.Add;
        Client.OnCancel += Cancels.Add;
        Client.OnPose += Poses.Add;
        Client.OnRuling += Rulings.Add;
        Client.OnAnswer += Answers.Add;
        Client.OnSaved += Saves.Add;
        Client.OnJournal += Journal.Add;
        Client.OnTicked += Ticks.Add;
        Client.OnError += Errors.Add;
        Client.OnDisconnected += () => Losses++;
    }
}
