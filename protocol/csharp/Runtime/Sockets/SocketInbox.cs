using System;
using System.Collections.Concurrent;
using System.Threading;
using Teem.V1;

namespace Teem.Client
{
    /// <summary>
    /// Holds what one socket has received until <see cref="TeemClient.Poll"/> takes it. A socket may call the methods on
    /// any thread, one call at a time. None of them throws, and calls after the connection has ended are ignored.
    /// </summary>
    public sealed class SocketInbox
    {
        /// <summary>The built-in sockets stop reading while this much waits, so that the server holds back its frames.</summary>
        private const long PauseBytes = 4 << 20;

        /// <summary>What a decoded message costs besides its bytes. Without it, empty messages would have no bound.</summary>
        private const int OverheadBytes = 512;

        /// <summary>A WebSocket's close code is this number plus the code of the failure.</summary>
        private const int FirstCloseCode = 4000;

        private readonly ConcurrentQueue<(ServerMessage Message, int Bytes)> messages =
            new ConcurrentQueue<(ServerMessage, int)>();

        private readonly Address address;
        private readonly int maxMessageBytes;
        private long waitingBytes;
        private int reads;
        private volatile bool opened;
        private TeemException? failure;

        internal SocketInbox(Address address, int maxMessageBytes)
        {
            this.address = address;
            this.maxMessageBytes = maxMessageBytes;
        }

        internal bool IsOpened => opened;

        /// <summary>Why the connection ended, or null. The messages that came before the end still wait to be taken.</summary>
        internal TeemException? Failure => Volatile.Read(ref failure);

        internal int Count => messages.Count;

        internal bool IsFull => Failure == null && Interlocked.Read(ref waitingBytes) >= PauseBytes;

        /// <summary>A number that changes whenever bytes arrive, even in the middle of a long message.</summary>
        internal int Reads => Volatile.Read(ref reads);

        /// <summary>Reports that the socket is ready for <see cref="ISocket.Send"/>.</summary>
        public void OnOpened() => opened = true;

        /// <summary>Reports one whole message. It is decoded at once, so the caller may reuse the buffer.</summary>
        public void OnMessage(ReadOnlySpan<byte> message)
        {
            if (Failure != null)
            {
                return;
            }
            CountRead();
            try
            {
                CheckLength(message.Length);
                long limit = PauseBytes + maxMessageBytes;
                if (Interlocked.Read(ref waitingBytes) > limit)
                {
                    throw new TeemException(FailureCode.Limit, $"more than {limit} bytes of messages wait for Poll");
                }
                ServerMessage decoded = ServerMessage.Parse(message);
                if (decoded.Frame != null)
                {
                    // The scope would do this too, but on the game's thread.
                    PackedMotions.Unpack(decoded.Frame);
                }
                Interlocked.Add(ref waitingBytes, (long)message.Length + OverheadBytes);
                messages.Enqueue((decoded, message.Length));
            }
            catch (Exception exception)
            {
                OnError(exception);
            }
        }

        /// <summary>
        /// Reports that the server closed the connection. Pass a WebSocket's close code and reason, which repeat the
        /// server's Goodbye in case the socket dropped that last message.
        /// </summary>
        public void OnClosed(int code = 0, string? reason = null)
        {
            // Decoding turns a code that this library does not know into Unspecified.
            byte[] encoded = new Failure { Code = (FailureCode)(code - FirstCloseCode) }.ToByteArray();
            FailureCode failureCode = V1.Failure.Parse(encoded).Code;
            OnError(failureCode != FailureCode.Unspecified
                ? new TeemException(failureCode, reason ?? "")
                : TeemException.Unavailable($"{address} closed the connection"));
        }

        /// <summary>Reports that the connection could not be made, or has broken.</summary>
        public void OnError(Exception error)
        {
            var cause = error as TeemException
                ?? TeemException.Unavailable($"{address}: {error?.GetBaseException().Message}", error);
            Interlocked.CompareExchange(ref failure, cause, null);
        }

        internal void CountRead() => Interlocked.Increment(ref reads);

        internal void CheckLength(long bytes)
        {
            if (bytes > maxMessageBytes)
            {
                throw TeemException.Malformed($"a message is longer than {maxMessageBytes} bytes");
            }
        }

        internal bool TryTake(out ServerMessage message, out int bytes)
        {
            bool taken = messages.TryDequeue(out var entry);
            (message, bytes) = entry;
            if (taken)
            {
                Interlocked.Add(ref waitingBytes, -(long)bytes - OverheadBytes);
            }
            return taken;
        }
    }
}
