using System;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Greenroom;
using static Harness;

// The client against a fake transport, and the TCP transport against a bare socket.
static class MockTests
{
    static Json Parse(string text) => Json.Parse(text.Replace('\'', '"'));

    public static void NumbersRoundTrip()
    {
        Expect(((Json)0.55).ToString() == "0.55");
        foreach (double value in new[] { 0.55, 0.1 + 0.2, -1234.5, 1e21, -1.5e-7, double.Epsilon, double.MaxValue })
        {
            Expect(Json.Parse(((Json)value).ToString()).Number == value);
        }
        Expect(Parse("-12.5E+1").Number == -125);
    }

    public static void TextRoundTrips()
    {
        Expect(Parse(@"'\u00e9\u4F60\ud83c\udf5c\/\u0041'").Text == "é你🍜/A");
        Json awkward = "\"\\\n\r\t\b\f\u001f\0你";
        Expect(awkward.ToString() == "\"\\\"\\\\\\n\\r\\t\\b\\f\\u001f\\u0000你\"");
        Expect(Json.Parse(awkward.ToString()).Text == awkward.Text);
    }

    public static void BadJsonIsRefused()
    {
        const string Bad = "|[1,]|{'a':1,}|{'a' 1}|{a:1}|01|1.|1e|-|0,55|NaN|True|'\\x'|'\\u12g4'|'\t'|{} {}|[}";
        Expect(Bad.Split('|').All(text => Parse(text) == null));
        const string Whole = "{'a':[1.5e3,true,false,null,{}],'b':'\\n\\u001f'}";
        Expect(Parse(Whole).ToString() == Whole.Replace('\'', '"'));
        for (int cut = 0; cut < Whole.Length; cut++) Expect(Parse(Whole.Substring(0, cut)) == null);
        Expect(Parse(new string('[', 64) + new string(']', 64)) != null);
        Expect(Parse(new string('[', 65) + new string(']', 65)) == null);
        Expect(Parse(new string('[', 1000000)) == null);
    }

    public static void AStreamMayBeSplitAtAnyByte()
    {
        byte[] stream = Rig.Bytes("\uFEFF{'type':'welcome','title':'晚餐'}\r\n\r\n\n" +
                                  "{'type':'cue','cue':7.0,'text':'🍜\\ud83c\\udf5c'}\n{'type':'ticked','t':0.55}\n");
        var dripped = new Rig();
        for (int cut = 0; cut < stream.Length; cut++)
        {
            var halved = new Rig();
            halved.Hear(stream.Take(cut));
            halved.Hear(stream.Skip(cut));
            ExpectTheStream(halved);
            dripped.Hear(stream.Skip(cut).Take(1));
        }
        ExpectTheStream(dripped);
    }

    static void ExpectTheStream(Rig rig)
    {
        Expect(rig.Errors.Count == 0 && rig.Welcomes.Single().Title == "晚餐" && rig.Ticks.Single() == 0.55);
        Expect(rig.Cues.Single().Id == 7 && rig.Cues[0].Text == "🍜🍜");
    }

    public static void BadAndUnknownMessagesArePassedOver()
    {
        Rig rig = Rig.Greeted();
        rig.Hear("{'type':\n[1]\n{'type':'novel'}\n{'type':'thing'}\n{'type':'pose'}\n");
        rig.Tell("{'type':'cue','cue':1e999,'path':[[1],7],'who':3,'novel':{}}");
        rig.Tell("{'type':'ticked','t':2}");
        Expect(rig.Errors.Count == 2 && rig.Cues.Count == 1 && rig.Ticks.Count == 1);
        Expect(rig.Client.Status == Status.Connected);
    }

    public static void AWelcomeIsDecoded()
    {
        var rig = new Rig();
        rig.Tell("{'type':'welcome','protocol':1,'title':'T','t':2.5,'seed':9007199254740993,'warnings':['w'],",
                 "'ticks_per_second':30,'player':{'who':'p','body':true,'may':['take']},",
                 "'places':[{'name':'a','label':'A','at':[1,2,3],'size':[4,5,6],'outdoors':true}],",
                 "'ways':[{'between':['a','b'],'mouths':[[0,0,0],[1,0,0]],'door':'d','see_through':true}]}");
        Welcome it = rig.Welcomes.Single();
        Expect(it.Protocol == 1 && it.Title == "T" && it.T == 2.5 && it.Seed == 9007199254740993);
        Expect(it.TicksPerSecond == 30 && it.Warnings[0] == "w");
        Expect(it.Player.Who == "p" && it.Player.Body && it.Player.May[0] == "take");
        Place place = it.Places[0];
        Expect(place.Name == "a" && place.Label == "A" && place.Outdoors);
        Expect(Same(place.At, 1, 2, 3) && Same(place.Size, 4, 5, 6));
        Way way = it.Ways[0];
        Expect(way.Between[1] == "b" && Same(way.Mouths[1], 1, 0, 0) && way.Door == "d" && way.SeeThrough);
    }

    public static void AThingIsDecoded()
    {
        var rig = new Rig();
        rig.Tell("{'type':'thing','name':'n','label':'N','kind':'k','is':'prop','place':'a','at':[7,8,9],",
                 "'facing':[0,0,1],'holder':'p','closed':true,'speed':1.5,",
                 "'moods':[{'name':'m','icon':'i','level':1,'rest':0.5,'seconds':null}]}");
        Thing it = rig.Things.Single();
        Expect(it.Name == "n" && it.Label == "N" && it.Kind == "k" && it.Is == "prop" && it.Place == "a");
        Expect(Same(it.At, 7, 8, 9) && Same(it.Facing, 0, 0, 1) && it.Holder == "p" && it.Closed && it.Speed == 1.5);
        Mood mood = it.Moods[0];
        Expect(mood.Name == "m" && mood.Icon == "i" && mood.Level == 1 && mood.Rest == 0.5 && mood.Seconds == null);
    }

    public static void ACueIsDecoded()
    {
        var rig = new Rig();
        rig.Tell("{'type':'cue','cue':4,'t':1,'who':'a','do':'v','report':true,'timeout':12,'seconds':2,",
                 "'signals':['s'],'to':'b','path':[[1,2,3]],'speed':3,'facing':[0,0,1],'name':'n','text':'x',",
                 "'line':'l','narration':true,'icon':'i','level':0.5,'rest':0.25,'args':{'k':'v'},'question':true}");
        Cue it = rig.Cues.Single();
        Expect(it.Id == 4 && it.T == 1 && it.Who == "a" && it.Do == "v" && it.Report && it.Timeout == 12);
        Expect(it.Seconds == 2 && it.Signals[0] == "s" && it.To == "b" && Same(it.Path[0], 1, 2, 3));
        Expect(it.Speed == 3 && Same(it.Facing, 0, 0, 1) && it.Name == "n" && it.Text == "x" && it.Line == "l");
        Expect(it.Narration && it.Icon == "i" && it.Level == 0.5 && it.Rest == 0.25);
        Expect(it.Args["k"].Text == "v" && it.Question);
    }

    public static void TheOtherMessagesAreDecoded()
    {
        var rig = new Rig();
        rig.Tell("{'type':'thing','name':'d'}\n{'type':'pose','who':'d','place':null,'moving':true,'closed':true}");
        Expect(rig.Poses[0].Moving && rig.Poses[0].At == null && rig.Client.Find("d").Closed);
        rig.Tell("{'type':'cancel','cue':4,'who':'a'}");
        Expect(rig.Cancels[0].Cue == 4 && rig.Cancels[0].Who == "a");
        rig.Tell("{'type':'answer','id':2,'acts':['a'],'more':true}");
        Expect(rig.Answers[0].Id == 2 && rig.Answers[0].Acts[0] == "a" && rig.Answers[0].More);
        rig.Tell("{'type':'journal','entry':{'t':1.5,'type':'done','who':'a'}}");
        Expect(rig.Journal[0].T == 1.5 && rig.Journal[0].Type == "done" && rig.Journal[0].Who == "a");
    }

    public static void TheHelloIsEncodedWithNoByteOrderMark()
    {
        var hello = new Hello { Engine = "E", Lockstep = true, Patience = 3, Token = "k", Watch = true };
        hello.Can = new[] { "walk" };
        hello.Origin = new Vec3(1, 2, 0.55);
        var rig = new Rig(null, hello);
        Expect(rig.Client.Tick(1) == 0);
        rig.Client.Poll();
        Expect(rig.Wire.Written[0] == '{');
        Expect(rig.Sent() ==
               "{'type':'hello','protocol':1,'engine':'E','can':['walk'],'clock':'lockstep'," +
                   "'axes':'unity','origin':[1,2,0.55],'patience':3,'token':'k','watch':true,'takeover':false," +
                   "'plays':[]}\n");
    }

    public static void EveryOtherMessageIsEncoded()
    {
        Rig rig = Rig.Greeted();
        Client c = rig.Client;
        Action<ulong, string> gives = (id, fields) => Expect(rig.Sent() == "{'type':" + fields + ",'id':" + id + "}\n");
        gives(c.Tick(0.55), "'tick','dt':0.55");
        gives(c.Done(1), "'done','cue':1");
        gives(c.Done(1, Json.NewObject().Add("k", "v")), "'done','cue':1,'outputs':{'k':'v'}");
        gives(c.Failed(1, "w"), "'failed','cue':1,'why':'w'");
        gives(c.Signal(1, "n"), "'signal','cue':1,'name':'n'");
        gives(c.Can(new string[0]), "'can','can':[]");
        gives(c.Can(new[] { "say" }, "a"), "'can','can':['say'],'who':'a'");
        gives(c.Pose("a", new Vec3(1, 2, 3), new Vec3(0, 0, 1)), "'pose','who':'a','at':[1,2,3],'facing':[0,0,1]");
        gives(c.Pose("a", null, null, "p"), "'pose','who':'a','place':'p'");
        gives(c.Sense("a", "b", true, false), "'sense','who':'a','what':'b','sees':true,'hears':false");
        gives(c.Attempt("x"), "'attempt','act':'x'");
        gives(c.Happened("x"), "'happened','act':'x'");
        gives(c.Hold("a"), "'hold','who':'a'");
        gives(c.Release("a"), "'release','who':'a'");
        gives(c.Set("e"), "'set','effect':'e'");
        gives(c.Spawn("n", "l", "p"), "'spawn','name':'n','like':'l','place':'p'");
        gives(c.Remove("a"), "'remove','who':'a'");
        gives(c.Ask("e"), "'ask','expression':'e'");
        gives(c.AskActs(), "'ask'");
        gives(c.AskActs("a"), "'ask','about':'a'");
        gives(c.Save(), "'save'");
        gives(c.Load("s"), "'load','save':'s'");
        gives(c.Restart(), "'restart'");
        gives(c.Restart(0), "'restart','seed':0");
        gives(c.Pause(), "'pause'");
        gives(c.Resume(), "'resume'");
        gives(c.Bye(true), "'bye','stop':true");
        Expect(c.Tick(1) == 0);
    }

    public static void AFrameIsOneWriteAndAShortWriteIsFinishedLater()
    {
        Rig rig = Rig.Greeted();
        rig.Client.Pause();
        rig.Client.Resume();
        rig.Wire.WriteRoom = 30;
        string first = rig.Sent();
        Expect(rig.Wire.Writes == 1 && first.Length == 30);
        Expect(first + rig.Sent() == "{'type':'pause','id':1}\n{'type':'resume','id':2}\n");
    }

    public static void NanIsNeverSent()
    {
        Rig rig = Rig.Greeted();
        Expect(rig.Client.Tick(double.NaN) == 0 && rig.Client.Tick(double.NegativeInfinity) == 0);
        Expect(rig.Client.Pose("a", new Vec3(0, float.NaN, 0)) == 0);
        Expect(rig.Client.Done(1, Json.NewObject().Add("k", double.NaN)) == 0);
        Expect(rig.Sent() == "" && rig.Errors[0].Message.Contains("`tick` was not sent"));
        var lost = new Rig(null, new Hello { Patience = double.NaN });
        Expect(lost.Sent() == "" && lost.Errors[0].Fatal && lost.Client.Status == Status.Closed);
    }

    public static void BuffersAreBounded()
    {
        Rig rig = Rig.Greeted(new Options { MaxBytes = 1000, TimeoutSeconds = 60 });
        rig.Wire.WriteRoom = 0;
        Expect(rig.Client.Load(new string('x', 600)) != 0 && rig.Client.Load(new string('x', 600)) == 0);
        rig.Hear(new string('x', 1000));
        Expect(rig.Errors.Single().Message.Contains("full"));
        rig.Hear("x");
        Expect(rig.Errors[1].Fatal && rig.Client.Status == Status.Closed);
    }

    public static void AServerMayGoInMidMessage()
    {
        Rig rig = Rig.Greeted();
        rig.Hear("{'type':'cue','cue':1,'wh");
        rig.Client.Tick(1);
        rig.Wire.Close();
        Expect(rig.Sent() == "" && rig.Losses == 1 && rig.Client.Status == Status.Connecting);
        string again = rig.Sent();
        Expect(again.Contains("hello") && !again.Contains("tick"));
        rig.Hear(Rig.WelcomeLine);
        Expect(rig.Welcomes.Count == 2 && rig.Cues.Count == 0 && rig.Errors.Count == 0);
    }

    public static void ASilentServerIsCalledAgain()
    {
        var options = new Options { RetrySeconds = 0, TimeoutSeconds = 0.02 };
        Rig silent = new Rig(options), unreachable = new Rig(options);
        silent.Client.PollUntil(() => silent.Errors.Any() && silent.Wire.State == TransportState.Open);
        Expect(silent.Wire.Opens > 1 && silent.Losses == 0 && !silent.Errors[0].Fatal);
        unreachable.Wire.OnceOpened = TransportState.Opening;
        unreachable.Client.PollUntil(() => unreachable.Wire.Opens > 1);
        Expect(unreachable.Wire.Written.Count == 0);
    }

    public static void OnlyAFatalErrorCloses()
    {
        Rig rig = Rig.Greeted();
        rig.Tell("{'type':'error','id':3,'message':'m'}");
        Expect(rig.Errors[0].Id == 3 && rig.Errors[0].Message == "m" && rig.Client.Status == Status.Connected);
        rig.Tell("{'type':'error','message':'m','fatal':true}");
        rig.Client.Poll();
        Expect(rig.Client.Status == Status.Closed && rig.Wire.Opens == 1 && rig.Losses == 1);
    }

    public static void AHandlerMayPollAndClose()
    {
        var rig = new Rig();
        rig.Client.OnWelcome += welcome => rig.Client.Poll();
        rig.Client.OnWelcome += welcome => rig.Client.Bye();
        rig.Client.OnWelcome += welcome => rig.Client.Dispose();
        rig.Tell(Rig.WelcomeLine, "{'type':'ticked','t':1}");
        Expect(rig.Ticks.Count == 0 && rig.Client.Status == Status.Closed && rig.Sent().Contains("bye"));
    }

    public static void AHandlerThatThrowsLosesNothing()
    {
        Rig rig = Rig.Greeted();
        rig.Client.OnCue += cue => Expect(false);
        try
        {
            rig.Tell("{'type':'cue'}\n{'type':'ticked','t':1}");
        }
        catch (InvalidOperationException)
        {
            rig.Client.Poll();
            Expect(rig.Cues.Count == 1 && rig.Ticks.Count == 1);
            return;
        }
        Expect(false);
    }

    public static void AFollowerJumpsAndThenGlides()
    {
        var rig = new Rig();
        Follower slow = new Follower(), fast = new Follower();
        Expect(!slow.Step(rig.Client, "a", 0.1));
        rig.Tell("{'type':'thing','name':'a','place':'p','at':[1,0,0],'facing':[1,0,0]}");
        Expect(slow.Step(rig.Client, "a", 0.1) && fast.Step(rig.Client, "a", 0) && slow.Shown);
        Expect(Same(slow.At, 1, 0, 0) && Same(slow.Facing, 1, 0, 0) && slow.Speed == 0);
        rig.Tell("{'type':'pose','who':'a','place':'p','at':[2,0,0],'facing':[-1,0,0]}");
        slow.Step(rig.Client, "a", 0.1);
        for (int frame = 0; frame < 10; frame++) fast.Step(rig.Client, "a", 0.01);
        Expect(slow.At.X > 1 && slow.At.X < 2 && Same(slow.At, fast.At) && Same(fast.Facing, -1, 0, 0));
        Expect(Math.Abs(slow.Speed * 0.1 - (slow.At.X - 1)) < 1e-6);
        slow.Reset();
        Expect(slow.Step(rig.Client, "a", 0.001) && Same(slow.At, 2, 0, 0));
        rig.Tell("{'type':'pose','who':'a','place':null}");
        Expect(slow.Step(rig.Client, "a", 0.1) && !slow.Shown);
    }

    public static void AHeldPropFollowsItsHolder()
    {
        var rig = new Rig();
        rig.Tell("{'type':'welcome','things':[{'name':'a','place':'p','at':[1,0,0]},",
                 "{'name':'cup','place':'p','at':[9,0,0]},{'name':'player','place':null}]}");
        var cup = new Follower();
        rig.Tell("{'type':'cue','do':'attach','who':'cup','to':'a'}");
        rig.Client.Pose("a", new Vec3(5, 0, 0));
        Expect(cup.Step(rig.Client, "cup", 1) && cup.Shown && Same(cup.At, 5, 0, 0));
        rig.Tell("{'type':'cue','do':'attach','who':'cup','to':'player'}");
        Expect(cup.Step(rig.Client, "cup", 1) && !cup.Shown);
        rig.Hear(Rig.WelcomeLine);
        Expect(rig.Client.Find("cup") == null);
    }

    // A loopback port that refuses connections until Listen is called.
    static Socket BindAnyPort(out int port)
    {
        var listener = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        listener.Bind(new IPEndPoint(IPAddress.Loopback, 0));
        port = ((IPEndPoint)listener.LocalEndPoint).Port;
        return listener;
    }

    public static void TcpWaitsForAServerAndCarriesLongMessages()
    {
        int port;
        Socket listener = BindAnyPort(out port);
        var tcp = new Tcp("localhost", port);
        var heard = new Recorder(tcp, null, null);
        heard.Client.PollUntil(() => tcp.State == TransportState.Closed);
        listener.Listen(1);
        heard.Client.PollUntil(() => listener.Poll(0, SelectMode.SelectRead));
        Socket peer = listener.Accept();
        string save = new string('s', 300000);
        Task.Run(() => peer.Send(Rig.Bytes(Rig.WelcomeLine + "{'type':'saved','save':'" + save + "'}\n{'type':'tic")));
        heard.Client.PollUntil(heard.Saves.Any);
        peer.Close();
        listener.Close();
        heard.Client.PollUntil(() => heard.Losses == 1);
        Expect(heard.Saves[0].Save == save && heard.Errors.Count == 0 && heard.Client.Status == Status.Connecting);
        heard.Client.Dispose();
    }

    public static void TcpTurnsOffNaglesAlgorithm()
    {
        int port;
        Socket listener = BindAnyPort(out port);
        listener.Listen(1);
        var tcp = new Tcp("127.0.0.1", port);
        tcp.Open();
        SpinWait.SpinUntil(() => tcp.State != TransportState.Opening);
        FieldInfo socket = typeof(Tcp).GetField("socket", BindingFlags.NonPublic | BindingFlags.Instance);
        Expect(((Socket)socket.GetValue(tcp)).NoDelay);
        tcp.Close();
        listener.Close();
    }

    public static void TcpNeitherBlocksNorThrows()
    {
        int port;
        Socket listener = BindAnyPort(out port);
        listener.Listen(1);
        var tcp = new Tcp("127.0.0.1", port);
        tcp.Open();
        Socket peer = listener.Accept();
        SpinWait.SpinUntil(() => tcp.State != TransportState.Opening);
        var block = new byte[1 << 20];
        Expect(tcp.Read(block) == 0);
        int written = 0;
        for (int count = 1; count > 0; written += count) count = tcp.Write(block, 0, block.Length);
        Expect(written > 0 && tcp.State == TransportState.Open);
        peer.Close();
        for (int tries = 0; tries < 100; tries++) tcp.Write(block, 0, block.Length);
        while (tcp.State == TransportState.Open) Expect(tcp.Read(block) == 0);
        listener.Close();
    }

    // A write that is cut short must own up to every byte that went, or the client would send them twice.
    public static void TcpCountsAShortWrite()
    {
        int port;
        Socket listener = BindAnyPort(out port);
        listener.Listen(1);
        var tcp = new Tcp("127.0.0.1", port);
        tcp.Open();
        Socket peer = listener.Accept();
        SpinWait.SpinUntil(() => tcp.State != TransportState.Opening);
        var block = new byte[64 << 20];
        int written = tcp.Write(block, 0, block.Length), received = 0;
        tcp.Close();
        for (int count = 1; count > 0; received += count) count = peer.Receive(block);
        Expect(written > 0 && written < block.Length && received == written);
        peer.Close();
        listener.Close();
    }
}
