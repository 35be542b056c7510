using System;
using System.Linq;
using Greenroom;
using static Harness;

// The client against the real server. SCRATCH names a folder.
static class ServeTests
{
    public static void WithNoAbilitiesTheJournalIsThatOfRun()
    {
        foreach (string scenario in new[] { "dinner", "sitcom" })
        {
            using (var server = new Server(scenario))
            {
                Engine engine = server.Join();
                Expect(engine.PlayOut() == Server.OutputOf("run " + scenario + " --seed 3 --format jsonl"));
                Expect(engine.Cues.Any() && engine.Poses.Any() && !engine.Cues.Any(cue => cue.Report));
                engine.Client.PollUntil(() => engine.Losses == 1);
            }
        }
    }

    public static void InProcessTheJournalIsTheSame()
    {
        var hello = new Hello { Lockstep = true };
        var engine = new Engine(new InProcess("stock:sitcom", 3), hello);
        Expect(engine.PlayOut() == Server.OutputOf("run sitcom --seed 3 --format jsonl"));
        var files = new System.Collections.Generic.Dictionary<string, byte[]>();
        files["a/b.xml"] =
            System.Text.Encoding.UTF8.GetBytes("<scenario format='1'><character name='zoë'/></scenario>");
        Expect(new Engine(new InProcess("a/b.xml", files: files), hello).Client.Find("zoë") != null);
        var refused = new Engine(new InProcess("a/c.xml", files: files), hello);
        Expect(refused.Errors[0].Message.Contains("a/c.xml") && refused.Client.Status == Status.Closed);
    }

    public static void APackPlaysAsItsSourceDoesAndADamagedOneIsRefused()
    {
        string path = Environment.GetEnvironmentVariable("SCRATCH") + "/story.bytes";
        Server.OutputOf("pack sitcom --output \"" + path + "\"");
        byte[] pack = System.IO.File.ReadAllBytes(path);
        var hello = new Hello { Lockstep = true };
        var engine = new Engine(InProcess.FromPack(pack, 3), hello);
        Expect(engine.PlayOut() == Server.OutputOf("run sitcom --seed 3 --format jsonl"));
        pack[pack.Length / 2] ^= 1;
        var refused = new Engine(InProcess.FromPack(pack), hello);
        Expect(refused.Errors[0].Fatal && refused.Errors[0].Message.Contains("pack"));
    }

    public static void APerformedStoryEndsAndReplays()
    {
        string recording = "\"" + Environment.GetEnvironmentVariable("SCRATCH") + "/performed\"";
        using (var server = new Server("dinner --record " + recording))
        {
            Engine engine = server.Join("walk", "say");
            engine.Client.OnCue += cue => Perform(engine.Client, cue);
            string journal = engine.PlayOut();
            var performed = engine.Cues.Where(cue => cue.Report).Select(cue => cue.Do).Distinct();
            Expect(string.Join(" ", performed.OrderBy(verb => verb)) == "say walk");
            Expect(engine.Journal.Last().Fields["ending"].Text == "date");
            Expect(journal == Server.OutputOf("replay " + recording + " --format jsonl"));
            Expect(journal != Server.OutputOf("run dinner --seed 3 --format jsonl"));
        }
    }

    static void Perform(Client client, Cue cue)
    {
        if (!cue.Report) return;
        if (cue.Do == "walk") client.Pose(cue.Who, cue.Path.Last());
        client.Done(cue.Id);
    }

    public static void AnAttemptGetsItsRuling()
    {
        using (var server = new Server("dinner"))
        {
            Engine engine = server.Join();
            ulong theft = engine.Client.Attempt("take(player, diary)");
            engine.Play(2);
            ulong forbidden = engine.Client.Attempt("hum(player)");
            engine.Play(0.1);
            Ruling first = engine.Rulings[0], second = engine.Rulings[1];
            Expect(first.Id == theft && first.Allowed && first.Act == "take(player, diary)");
            Expect(second.Id == forbidden && !second.Allowed && second.Why != null);
            var diary = new Follower();
            Expect(engine.Client.Find("diary").Holder == "player");
            Expect(diary.Step(engine.Client, "diary", 1) && !diary.Shown);
        }
    }

    public static void QuestionsAreAnswered()
    {
        using (var server = new Server("dinner"))
        {
            Engine engine = server.Join();
            Expect(engine.ValueOf("theo.place").Text == "hall" && engine.ValueOf("friend(mara, nina)").Flag);
            string[] acts = engine.AnswerTo(engine.Client.AskActs("diary")).Acts;
            Expect(acts.Contains("take(player, diary)"));
            Choice choice = engine.AnswerTo(engine.Client.AskActs("diary")).Choices[0];
            Expect(choice.Act == acts[0] && choice.Group == "Take" && choice.Text == "Take Nina's diary");
            Expect(engine.AnswerTo(engine.Client.AskActs()).Acts.Length > acts.Length);
            ulong wrong = engine.Client.Ask("nobody.place");
            engine.Client.PollUntil(engine.Errors.Any);
            Expect(engine.Errors[0].Id == wrong && engine.Client.Status == Status.Connected);
        }
    }

    public static void ALoadedStoryGoesOnAsItDid()
    {
        using (var server = new Server("dinner --stay"))
        {
            Engine engine = server.Join();
            engine.Play(3);
            ulong id = engine.Client.Save();
            engine.Client.PollUntil(engine.Saves.Any);
            engine.Journal.Clear();
            string rest = engine.PlayOut();
            Expect(engine.Saves[0].Id == id && engine.Client.Load(engine.Saves[0].Save) != 0);
            engine.Client.PollUntil(() => engine.Welcomes.Count == 2);
            engine.Journal.Clear();
            Expect(engine.Welcomes[1].T == 3 && engine.PlayOut() == rest);
            engine.Client.Restart(ulong.MaxValue);
            engine.Client.PollUntil(() => engine.Welcomes.Count == 3);
            Expect(engine.Welcomes[2].T == 0 && engine.Welcomes[2].Seed == ulong.MaxValue);
        }
    }

    public static void ASaveOver64KibRoundTrips()
    {
        using (var server = new Server("dinner"))
        {
            Engine engine = server.Join();
            Client client = engine.Client;
            string stem = new string('x', 200);
            for (int number = 0; number < 400; number++) client.Spawn(stem + number, "diary", "hall");
            engine.Play(0.1);
            client.Save();
            client.Restart();
            client.PollUntil(() => engine.Welcomes.Count == 2);
            Expect(engine.Saves[0].Save.Length > 65536 && client.Find(stem + 399) == null);
            client.Load(engine.Saves[0].Save);
            client.PollUntil(() => engine.Welcomes.Count == 3);
            Expect(client.Find(stem + 399) != null);
        }
    }

    public static void ANewServerOnTheSamePortIsFound()
    {
        Engine engine;
        var first = new Server("dinner");
        using (first) engine = first.Join();
        using (new Server("sitcom", first.Port))
        {
            engine.Client.PollUntil(() => engine.Welcomes.Count == 2);
            engine.Play(1);
            Expect(engine.Losses == 1 && engine.Welcomes[1].Title != engine.Welcomes[0].Title);
        }
    }

    public static void ReconnectingBringsTheCuesInFlight()
    {
        using (var server = new Server("dinner"))
        {
            Engine engine = server.Join("walk");
            Cue walk = engine.FirstAwaited();
            engine.Cues.Clear();
            engine.Wire.Close();
            engine.Client.PollUntil(() => engine.Cues.Any(cue => cue.Id == walk.Id));
            Cue again = engine.Cues.Single(cue => cue.Id == walk.Id);
            Expect(again.Report && again.Who == walk.Who && Same(again.Path.Last(), walk.Path.Last()));
            Expect(engine.Losses == 1 && engine.Welcomes.Count == 2);
            engine.Client.Done(walk.Id);
            engine.Play(1);
            Expect(engine.Journal.Any(entry => entry.Type == "started" && entry.Who == walk.Who));
        }
    }

    public static void APointAndAQuarterTurnRoundTrip()
    {
        using (var server = new Server("dinner"))
        {
            // Unity's forward is +Z, which is north. A quarter turn to the right is +X, which is east.
            Engine engine = server.Join(new Hello { Lockstep = true, Origin = Origin });
            ExpectPose(server, engine, new Vec3(0, 0, 1), new Vec3(0, 1, 0));
            ExpectPose(server, engine, new Vec3(1, 0, 0), new Vec3(1, 0, 0));
        }
    }

    static readonly Vec3 Origin = new Vec3(10, 0.5, 20);

    static void ExpectPose(Server server, Engine engine, Vec3 ours, Vec3 theirs)
    {
        engine.Client.Pose("jo", new Vec3(17, 0.5, 20.55), ours);
        engine.Play(0.1);
        Thing plain = server.Join(new Hello { Watch = true, Axes = "scenario" }).Client.Find("jo");
        Thing back = server.Join(new Hello { Watch = true, Origin = Origin }).Client.Find("jo");
        Expect(plain.Place == "kitchen" && Same(plain.At, 7, 0.55, 0) && Same(plain.Facing, theirs));
        Expect(Same(back.At, 17, 0.5, 20.55) && Same(back.Facing, ours));
    }

    public static void ADecimalRoundTripsInGerman()
    {
        using (var server = new Server("dinner"))
        {
            Engine engine = server.Join();
            engine.Client.Set("theo.bold = " + ((Json)0.55).ToString());
            engine.Play(0.55);
            engine.Play(0.45);
            Expect(engine.ValueOf("theo.bold").Number == 0.55 && engine.Ticks.Last() == 1);
        }
    }

    public static void CjkAndEmojiRoundTrip()
    {
        using (var server = new Server("dinner"))
        {
            const string Why = "门锁了 🍜 \"ü\"";
            Engine engine = server.Join("walk");
            engine.Client.Failed(engine.FirstAwaited().Id, Why);
            engine.Play(8);
            Expect(engine.Journal.Any(entry => entry.Type == "hindered" && entry.Fields["why"].Text.Contains(Why)));
        }
    }

    public static void TheGameChangesTheWorld()
    {
        using (var server = new Server("dinner"))
        {
            Engine engine = server.Join();
            Client client = engine.Client;
            client.Spawn("kit", "jo", "kitchen");
            client.Remove("mara");
            client.Hold("theo");
            client.Can(new[] { "senses" }, "nina");
            client.Sense("nina", "jo", true, true);
            client.Happened("advise(jo, theo)");
            engine.Play(0.1);
            Expect(engine.Things[0].Name == "kit" && client.Find("kit").Place == "kitchen");
            Expect(client.Find("mara").Place == null && engine.ValueOf("theo.knows_taste").Flag);
            client.Release("theo");
            client.Pause();
            engine.Play(5);
            client.Resume();
            engine.Play(0.9);
            Expect(engine.Ticks.Last() == 1);
            client.Bye(true);
            client.PollUntil(() => client.Status == Status.Closed);
            Expect(engine.HasEnded);
        }
    }

    public static void AWrongTokenIsNotTriedAgain()
    {
        using (var server = new Server("dinner --token sesame"))
        {
            Engine refused = server.Join(new Hello());
            Expect(refused.Errors[0].Fatal && refused.Client.Status == Status.Closed);
            Engine admitted = server.Join(new Hello { Token = "sesame" });
            admitted.Client.PollUntil(admitted.Ticks.Any);
        }
    }
}
