using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Teem.V1;
using Kind = Teem.V1.ClientMessage.BodyOneofCase;

namespace Teem.Client.Tests
{
    /// <summary>Requests and events on one connection.</summary>
    internal static class ClientTests
    {
        public static void TheHelloNamesTheGuestAndTheWelcomePlacesThePlayer()
        {
            using var test = new Fixture("tcp", options => (options.Token, options.GuestName, options.Species) = (null, "Åda", "elf"));

            Hello hello = test.Admit();

            Assert.Equal((hello.ProtocolVersion, hello.Token, hello.GuestName, hello.Species), (1u, "", "Åda", "elf"));
            Assert.That(hello.PackedMotions, "the client asks for packed motions");
            Assert.Sequence(test.Events, "warp 1", "connected");
            Assert.That(test.Client.IsConnected && test.Client.EstimatedTick >= 100, "the client is online, and its clock runs");
        }

        public static void RepliesSettleTheirOwnRequestsInAnyOrder()
        {
            using var test = Fixture.Joined();
            Task<Reply> attacked = test.Client.AttackAsync(5);
            Task<Reply> taken = test.Client.PickUpAsync(6);
            ClientMessage attack = test.Next(Kind.Attack);

            test.Peer.Reply(new ClientMessage { RequestId = 999 });
            test.Peer.Reply(test.Next(Kind.PickUp), tick: 102);
            test.Peer.Reply(attack, failure: new Failure { Code = FailureCode.Refused, Message = "out of reach" });

            Assert.Equal(test.Await(taken).Tick, 102ul);
            TeemException refusal = test.FailureOf(attacked);
            Assert.Equal((refusal.Code, refusal.Reason, attack.Attack?.Target), (FailureCode.Refused, "out of reach", 5ul));
        }

        public static void EachActionSendsItsArguments()
        {
            using var test = Fixture.Joined();

            test.Client.TameAsync(5, "Tusk");
            test.Client.SetBlockAsync(new Point(-0.5, 64, 2.5).ToCell(), "stone");
            test.Client.TravelAsync("cave");
            test.Client.SignalAsync("buy", new byte[] { 1, 2 });
            test.Client.SubscribeAsync(new Subscribe { Space = "cave", Watch = new Box() });

            Assert.That(test.Next(Kind.Tame).Tame is { Creature: 5, Name: "Tusk" }, "it tames");
            Assert.That(test.Next(Kind.SetBlock).SetBlock is { Cell: { X: -1, Y: 64, Z: 2 }, Block: "stone" }, "it builds");
            Assert.That(test.Next(Kind.Travel).Travel is { Space: "cave" }, "it travels");
            Assert.That(test.Next(Kind.Signal).Signal is { Topic: "buy", Payload: { Length: 2 } }, "it signals");
            Assert.That(test.Next(Kind.Subscribe).Subscribe is { Space: "cave", Watch: { } }, "it watches");
        }

        public static void ViewsAreNumberedRoundDownAndCarryTheLastWarp()
        {
            using var test = Fixture.Joined();
            test.Client.View(default, 0);
            test.Next(Kind.View);
            test.Peer.Send(new Frame { Tick = 101, Warp = new Warp { Id = 2 } });
            Assert.Sequence(test.PollUntilEvent("frame"), "warp 2", "frame 101");

            Assert.Equal(test.Client.View(new Point(-0.001, 64, 1.5), 90, -10), 2u);

            Assert.That(
                test.Next(Kind.View).View is { Seq: 2, WarpId: 2, Feet: { X: -1, Y: 16384, Z: 384 }, Yaw: 90, Pitch: -10, Cone: 110 },
                "the View is whole");
            Assert.Throws<ArgumentException>(() => test.Client.View(new Point(double.NaN, 0, 0), 0));
        }

        public static void AResetReplacesTheEntitiesButRepeatsNeitherItsWarpNorEqualData()
        {
            using var test = Fixture.Joined();
            test.Peer.Send(new Frame
            {
                Tick = 101,
                Appeared = { new Appear { Id = 5 } },
                Data = { ["gold"] = new byte[] { 1 }, ["quest"] = new byte[] { 2 }, ["rank"] = new byte[] { 3 } },
            });
            test.PollUntilEvent("data rank");

            test.Peer.Send(new Frame
            {
                Tick = 150,
                Reset = true,
                Warp = new Warp { Id = 1 },
                Appeared = { new Appear { Id = 5 } },
                Data = { ["gold"] = new byte[] { 1 }, ["rank"] = new byte[] { 4 } },
            });
            test.Peer.Send(new ServerMessage { Catalog = new Catalog() });

            Assert.Sequence(
                test.PollUntilEvent("catalog"),
                "vanished 5", "appeared 5", "frame 150", "data quest=", "data rank=04", "catalog");
        }

        public static void WithoutSurroundingsItKeepsOnlyThePlayersOwnState()
        {
            using var test = Fixture.Joined("tcp", options => options.KeepSurroundings = false);

            test.Peer.Send(new Frame { Tick = 101, Appeared = { new Appear { Id = 5 } }, Inventory = { ["meat"] = 2 } });

            Assert.Sequence(test.PollUntilEvent("frame"), "frame 101");
            Assert.Equal((test.Client.Scope.Entities.Count, test.Client.Scope.Inventory["meat"]), (0, 2u));
        }

        public static void CodeAfterAnAwaitRunsInsidePoll()
        {
            using var test = Fixture.Joined();
            async Task<int> PingTwice()
            {
                await test.Client.PingAsync();
                await test.Client.PingAsync();
                return Environment.CurrentManagedThreadId;
            }
            Task<int> thread = PingTwice();

            test.Peer.Reply(test.Next(Kind.Ping));
            test.Peer.Reply(test.Next(Kind.Ping));

            Assert.Equal(test.Await(thread), Environment.CurrentManagedThreadId);
        }

        public static void AHandlerThatThrowsOrPollsHarmsNothingElse()
        {
            using var test = Fixture.Joined();
            var ticks = new List<ulong>();
            test.Client.FrameApplied += frame => throw new FormatException();
            test.Client.FrameApplied += frame => test.Client.Poll();
            test.Client.FrameApplied += frame => ticks.Add(frame.Tick);

            test.Peer.Send(new Frame { Tick = 101 });
            test.PollUntilEvent("frame");

            Assert.Sequence(ticks, 101ul);
            Assert.Sequence(test.Logged.Select(error => error.GetType()), typeof(FormatException), typeof(InvalidOperationException));
            Assert.That(test.Client.IsConnected, "it is still connected");
            test.Logged.Clear();
        }

        public static void DisposingInAHandlerFailsWhatIsPendingAndEndsTheEvents()
        {
            using var test = Fixture.Joined();
            Task<Reply> pinged = test.Client.PingAsync();
            test.Client.EntityAppeared += entity => test.Client.Dispose();

            test.Peer.Send(new Frame { Tick = 101, Appeared = { new Appear { Id = 5 }, new Appear { Id = 6 } } });

            Assert.Equal(test.FailureOf(pinged).Reason, "the client is closed");
            Assert.Equal(test.FailureOf(test.Client.ConnectAsync()).Reason, "the client is closed");
            Assert.Sequence(test.Events, "appeared 5");
        }

        public static void WrongAddressesAndOptionsAreRefusedAtOnce()
        {
            static string Fault(string url, ClientOptions options) =>
                Assert.Throws<ArgumentException>(() => new TeemClient(url, options).Dispose()).Message;

            Assert.ForEach(
                new[] { "localhost:7777", "http://localhost", "tcp://", "tcp://localhost:70000", "", null! },
                url => Assert.Contains(Fault(url, new ClientOptions { Token = "a" }), "expected tcp://"));
            Assert.Contains(Fault("tcp://localhost", new ClientOptions()), "exactly one of");
            Assert.Contains(Fault("tcp://localhost", new ClientOptions { Token = "a", GuestName = "b" }), "exactly one of");
            Assert.Contains(Fault("tcp://localhost", new ClientOptions { Token = "a", Timeout = TimeSpan.Zero }), "Timeout");
            Assert.Contains(
                Fault("ws://localhost", new ClientOptions { Token = "a", ValidateCertificate = (_, _, _, _) => false }),
                "needs a tls://");
            Assert.That(new Address("TLS://[::1]") is { Host: "::1", Port: 7777, IsSecure: true }, "an IPv6 address is read");
            Assert.Equal(new Address("wss://localhost/game").Port, 443);
        }

        public static void TheClockBelievesAnEarlyFrameAndDoubtsALateOne()
        {
            var clock = new ServerClock();
            clock.Start(100, 20, now: 0);
            Assert.Near(clock.TickAt(0.5), 110);
            clock.Observe(112, now: 0.5);
            Assert.Near(clock.TickAt(0.5), 112);
            clock.Observe(118, now: 1);
            Assert.Near(clock.TickAt(1), 121.8);
            clock.Observe(119, now: 10);
            Assert.Near(clock.TickAt(10), 119);
        }
    }
}
