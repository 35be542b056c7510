using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Greenroom;
using static Harness;

// Actors that come and go, against the real library.
static class ActorTests
{
    // Ann walks some 14 m to the yard, says a line, and goes to the bell.
    const string Errand = @"<scenario format='1' length='10m'>
      <mood name='cross' fades='10s'/>
      <place name='hall' at='0 0' size='10 10'/><place name='yard' at='14 0' size='18 10'/>
      <way between='hall yard'/>
      <prop name='bell' in='hall' at='-4 4'/><prop name='cup' in='hall'/>
      <character name='ann' in='hall' at='-4 0' plan='errand(ann)'/><character name='bo' in='hall'/>
      <action name='call' roles='me:character' takes='4s'><line by='me'>Anyone there?</line></action>
      <action name='ring' roles='me:character it:prop' at='it' takes='1s'/>
      <plan name='errand' roles='me:character'>
        <all><do action='go(me, yard)'/><do action='call(me)'/><do action='ring(me, bell)'/></all>
      </plan>
    </scenario>";

    // Two who ring a bell in each place, for ever.
    const string Rounds = @"<scenario format='1' length='2h'>
      <place name='hall' at='0 0' size='6 6'/><place name='yard' at='6 0' size='6 6'/><way between='hall yard'/>
      <prop name='bell' in='hall' at='-2 2'/><prop name='gong' in='yard' at='8 2'/>
      <character name='ann' in='hall' plan='rounds(me)'/><character name='bo' in='yard' plan='rounds(me)'/>
      <action name='ring' roles='me:character it:prop' at='it' takes='1s'><line by='me'>Hark!</line></action>
      <plan name='rounds' roles='me:character'>
        <repeat><all><do action='ring(me, bell)'/><do action='ring(me, gong)'/></all></repeat>
      </plan>
    </scenario>";

    static Engine Begin(string scenario = Errand)
    {
        var files = new Dictionary<string, byte[]> { { "story.xml", Encoding.UTF8.GetBytes(scenario) } };
        return new Engine(new InProcess("story.xml", files: files), new Hello { Lockstep = true });
    }

    static void Play(Engine engine, int frames, params Body[] bodies)
    {
        for (int frame = 0; frame < frames; frame++)
        {
            engine.Play(0.1);
            foreach (Body body in bodies) body.Step(0.1);
        }
    }

    static void PlayUntil(Engine engine, Func<bool> holds, params Body[] bodies)
    {
        for (int frame = 0; !holds(); frame++)
        {
            Expect(frame < 600);
            Play(engine, 1, bodies);
        }
    }

    static bool Has(Engine engine, string type, string act = "")
    {
        return engine.Journal.Any(entry => entry.Type == type && entry.Fields.ToString().Contains(act));
    }

    // A question is answered once all that was sent before it has been done.
    static void CatchUp(Engine engine) => engine.ValueOf("true");

    static string Save(Engine engine)
    {
        CatchUp(engine);
        ulong id = engine.Client.Save();
        engine.Client.PollUntil(() => engine.Saves.Any(saved => saved.Id == id));
        return engine.Saves.Last().Save;
    }

    public static void ALateActorTakesTheStateAndOnlyItsOwnMessages()
    {
        Engine engine = Begin();
        engine.Client.Relabel("bo", "{Bo} [the] Bold");
        engine.Client.Set("bo.cross = 1");
        engine.Client.Happened("take(bo, cup)");
        Play(engine, 30);
        var cup = new Body(engine, "cup");
        Expect(cup.Resets.Single().Holder == "bo" && !cup.Actor.Shown);
        var bo = new Body(engine, "BO");
        Thing state = bo.Resets.Single();
        Expect(state.Label == "{Bo} [the] Bold" && state.Moods.Single().Level < 0.9);
        Expect(Math.Abs(state.Moods.Single().Level - engine.ValueOf("bo.cross").Number) < 0.01);
        PlayUntil(engine, () => Has(engine, "done", "ring"), cup, bo);
        Expect(cup.Actor.Shown && Same(cup.Actor.At, bo.Actor.At) && bo.Cues.All(cue => cue.Who == "bo"));
    }

    public static void ALateWalkerTakesOverWithNoJump()
    {
        Engine engine = Begin();
        Play(engine, 20);
        var ann = new Body(engine, "ann", true);
        Vec3 joined = ann.At;
        Expect(joined.X > -2 && Same(engine.Client.Find("ann").At, joined));
        Play(engine, 3, ann);
        Expect(ann.Goal != null && Body.Distance(joined, ann.At) > 0.1 && Body.Distance(joined, ann.At) < 0.6);
        PlayUntil(engine, () => Has(engine, "done", "ring"), ann);
        Expect(!Has(engine, "hindered") && Body.Distance(ann.At, engine.Client.Find("bell").At.Value) < 1.5);
    }

    public static void AWalkerWhoGoesHandsTheWalkBack()
    {
        Engine engine = Begin();
        var ann = new Body(engine, "ann", true);
        Play(engine, 30, ann);
        ann.Actor.Leave();
        Play(engine, 2);
        double moved = Body.Distance(ann.At, engine.Poses.Last(pose => pose.Who == "ann").At.Value);
        Expect(ann.Goal == null && moved > 0 && moved < 0.4);
        PlayUntil(engine, () => Has(engine, "done", "ring"));
        Expect(!Has(engine, "hindered"));
    }

    public static void OneLevelTakesAnothersPlaceInMidWalk()
    {
        Engine engine = Begin();
        var old = new Body(engine, "ann", true);
        Play(engine, 20, old);
        var next = new Body(engine, "ann", true);
        Play(engine, 5, old, next);
        Expect(!old.Actor.Walks && old.Goal == null && next.Goal != null && next.Cues.Single().Id == old.Cues[0].Id);
        old.Actor.Leave();
        Play(engine, 5, next);
        next.Actor.Leave();
        var last = new Body(engine, "ann", true);
        Expect(Same(last.At, next.At));
        PlayUntil(engine, () => Has(engine, "done", "ring"), last);
        Expect(!Has(engine, "hindered") && last.At.X < 0);
    }

    public static void ALineIsHandedBackAndIsHeardByWhoeverComesInTime()
    {
        Engine engine = Begin();
        var first = new Body(engine, "ann", false, "say");
        PlayUntil(engine, () => first.Cues.Any(cue => cue.Do == "say" && cue.Report), first);
        first.Actor.Leave();
        Play(engine, 2);
        Expect(new Body(engine, "ann").Cues.Any(cue => cue.Text == "Anyone there?"));
        PlayUntil(engine, () => Has(engine, "done", "call"));
        Expect(new Body(engine, "ann").Cues.All(cue => cue.Do != "say"));
    }

    public static void APartialPathArrivesOnlyAnywhereInItsPlace()
    {
        Engine engine = Begin();
        var ann = new Body(engine, "ann", true) { ShortBy = 0.3, IsPartial = true };
        PlayUntil(engine, () => Has(engine, "hindered"), ann);
        Expect(Has(engine, "done", "call") && !Has(engine, "started", "ring"));
        ann.IsPartial = false;
        PlayUntil(engine, () => Has(engine, "done", "ring"), ann);
    }

    public static void APathThatEndsOutsideItsPlaceIsTriedAgain()
    {
        foreach (bool isPartial in new[] { true, false })
        {
            Engine engine = Begin();
            var ann = new Body(engine, "ann", true) { IsPartial = isPartial };
            PlayUntil(engine, () => ann.Goal != null, ann);
            ann.ShortBy = Body.Distance(ann.At, ann.Goal.Value) - 2;
            PlayUntil(engine, () => Has(engine, "hindered"), ann);
            Expect(engine.ValueOf("ann.place").Text == "hall");
            ann.ShortBy = 0;
            PlayUntil(engine, () => Has(engine, "done", "call"), ann);
        }
    }

    public static void APoseThatCrossesAPlacingDoesNotUndoIt()
    {
        Engine engine = Begin();
        var ann = new Body(engine, "ann", true);
        Play(engine, 10, ann);
        engine.Client.Hold("ann");
        engine.Client.Set("ann.place = yard");
        engine.Client.Ask("true");
        ann.Step(0.2);
        Play(engine, 5, ann);
        Expect(ann.At.X > 5 && engine.ValueOf("ann.place").Text == "yard");
    }

    public static void OneWhoBecomesInertStopsAndIsStillShown()
    {
        Engine engine = Begin();
        var ann = new Body(engine, "ann", true);
        var changes = new List<Inert>();
        ann.Actor.OnInert += changes.Add;
        Play(engine, 10, ann);
        engine.Client.Set("ann.inert = true");
        Play(engine, 3, ann);
        Expect(changes.Single().Who == "ann" && ann.Goal == null && ann.Actor.Shown);
        Expect(new Body(engine, "ann").Resets.Single().Inert);
    }

    public static void AFurtherPlayerIsShownOnlyWhatTheySee()
    {
        string path = Environment.GetEnvironmentVariable("SCRATCH") + "/two.xml";
        System.IO.File.WriteAllText(path, @"<scenario format='1'>
          <place name='attic'/><place name='cellar'/><way between='attic cellar'/>
          <character name='ann' in='attic'/><character name='bo' in='cellar'/>
          <prop name='cipher' in='attic'/><prop name='poison' in='cellar'/>
          <player is='ann' may='go take'/><player is='bo' may='go take'/>
        </scenario>");
        using (var server = new Server("\"" + path + "\""))
        {
            Engine guest = server.Join(new Hello { Lockstep = true, Plays = new[] { "bo" } });
            Body bo = new Body(guest, "bo", true), cipher = new Body(guest, "cipher");
            Expect(guest.Welcomes[0].Players.Single().Who == "bo" && bo.Actor.Shown && !bo.Actor.Walks);
            Expect(cipher.Actor.Step(0) && !cipher.Actor.Shown);
            Expect(guest.AnswerTo(guest.Client.AskActs("poison", "bo")).Acts.Contains("take(bo, poison)"));
            guest.Client.Attempt("go(bo, attic)");
            PlayUntil(guest, () => cipher.Actor.Shown, bo, cipher);
        }
    }

    public static void AJammedWalkerSaysSo()
    {
        Engine engine = Begin();
        var ann = new Body(engine, "ann", true) { IsJammed = true };
        PlayUntil(engine, () => Has(engine, "hindered"), ann);
        Expect(Has(engine, "hindered", "there is no way through"));
    }

    public static void WhatIsRemovedIsHiddenAndLeavesWithNoError()
    {
        Engine engine = Begin();
        var kit = new Body(engine, "kit", true);
        Expect(!kit.Actor.Step(0));
        for (int visit = 1; visit <= 2; visit++)
        {
            engine.Client.Spawn("kit", "ann", "hall", "Kit", "they", new Vec3(2, 0, 3));
            Play(engine, 1, kit);
            Expect(kit.Resets.Count == visit && kit.Resets.Last().Label == "Kit" && kit.Actor.Walks);
            Expect(Body.Distance(kit.At, new Vec3(2, 0, 3)) < 0.3);
            engine.Client.Remove("kit", true);
            Play(engine, 2, kit);
            Expect(kit.Actor.Step(0) && !kit.Actor.Shown && engine.Client.Find("kit") == null);
        }
        kit.Actor.Leave();
        var ann = new Body(engine, "ann", true);
        Play(engine, 5, ann);
        engine.Client.Remove("ann");
        ann.Step(0.2);
        Play(engine, 2, ann);
        Expect(!ann.Actor.Shown && ann.Goal == null && !new Body(engine, "ann").Actor.Shown);
    }

    public static void ALoadPutsActorsBackAndHidesThoseWhoCameLater()
    {
        Engine engine = Begin();
        var ann = new Body(engine, "ann", true);
        Play(engine, 10, ann);
        string save = Save(engine);
        Vec3 saved = ann.At;
        engine.Client.Spawn("kit", "bo", "hall");
        var kit = new Body(engine, "kit", true);
        Play(engine, 40, ann, kit);
        engine.Client.Load(save);
        ann.Step(0.2);
        Play(engine, 3, ann, kit);
        Expect(Body.Distance(ann.At, saved) < 0.6 && kit.Resets.Last() == null && !kit.Actor.Shown);
        PlayUntil(engine, () => Has(engine, "done", "ring"), ann);
    }

    public static void AWalkerWhoLeftDuringALoadIsNotWaitedFor()
    {
        foreach (bool isSound in new[] { true, false })
        {
            Engine engine = Begin();
            var ann = new Body(engine, "ann", true);
            Play(engine, 10, ann);
            string save = isSound ? Save(engine) : "not a save";
            Play(engine, 40, ann);
            engine.Client.Load(save);
            ann.Actor.Leave();
            engine.Client.PollUntil(() => engine.Welcomes.Count + engine.Errors.Count == 2);
            engine.Errors.Clear();
            Play(engine, 2);
            bool isNearTheStart = engine.ValueOf("distance(ann, bell)").Number < 5;
            Expect(isNearTheStart == isSound);
            PlayUntil(engine, () => Has(engine, "done", "ring"));
            Expect(!Has(engine, "hindered"));
        }
    }

    public static void AWalkerWalksOnAfterAReconnection()
    {
        using (var server = new Server("dinner"))
        {
            Engine engine = server.Join();
            var theo = new Body(engine, "theo", true);
            Play(engine, 5, theo);
            engine.Wire.Close();
            engine.Client.PollUntil(() => engine.Welcomes.Count == 2);
            Engine watcher = server.Join(new Hello { Watch = true });
            Expect(!new Body(watcher, "theo", true).Actor.Walks);
            PlayUntil(engine, () => Has(engine, "started", "read"), theo);
            Expect(Body.Distance(theo.At, engine.Client.Find("diary").At.Value) < 1.5 && !Has(engine, "hindered"));
        }
    }

    public static void AfterAnyUpheavalEveryoneIsAboutTheirRounds()
    {
        for (int seed = 0; seed < 8; seed++)
        {
            Engine engine = Begin(Rounds);
            var random = new Random(seed);
            var bodies = new List<Body>();
            string save = Save(engine);
            for (int turn = 0; turn < 150; turn++)
            {
                if (random.Next(15) == 0) save = Save(engine);
                if (random.Next(15) == 0) engine.Client.Load(save);
                Upset(engine, random, bodies);
                Play(engine, random.Next(6), bodies.ToArray());
            }
            foreach (Body body in bodies) body.IsJammed = false;
            engine.Journal.Clear();
            Play(engine, 900, bodies.ToArray());
            foreach (Thing thing in engine.Client.State.Things.Where(it => it.Is == "character" && it.Place != null))
            {
                Expect(Has(engine, "done", "ring(" + thing.Name), "seed " + seed + ": " + thing.Name + " is stuck");
            }
        }
    }

    static void Upset(Engine engine, Random random, List<Body> bodies)
    {
        Client client = engine.Client;
        Body some = bodies.Any() ? bodies[random.Next(bodies.Count)] : null;
        int what = random.Next(8);
        if (what < 2) bodies.Add(new Body(engine, new[] { "ann", "bo", "kit" }[random.Next(3)], true));
        if (what >= 2 && what < 5 && bodies.Remove(some)) some.Actor.Leave();
        if (what == 5 && some != null) some.IsJammed = !some.IsJammed;
        if (what != 6) return;
        CatchUp(engine);
        if (client.Find("kit") == null)
            client.Spawn("kit", "ann", "hall");
        else
            client.Remove("kit", true);
    }
}
