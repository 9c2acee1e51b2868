using System;
using System.Threading.Tasks;
using Teem.V1;

namespace Teem.Client
{
    /// <summary>
    /// One attempt to reach the server: it waits for the token, opens the socket and sends the Hello. Whatever the token's
    /// provider or the socket throws becomes the failure of the inbox.
    /// </summary>
    internal sealed class Connection
    {
        private const uint ProtocolVersion = 1;

        private readonly Address address;
        private readonly ClientOptions options;
        private Task<string>? token;
        private ISocket? socket;
        private bool sentHello;

        public Connection(Address address, ClientOptions options)
        {
            this.address = address;
            this.options = options;
            Inbox = new SocketInbox(address, options.MaxMessageBytes);
        }

        public SocketInbox Inbox { get; }

        public bool IsWaitingForToken => token?.IsCompleted != true;

        /// <summary>
        /// Takes those steps toward the Hello that need no waiting. Returns true if it opened the socket or sent the Hello,
        /// since the server's time to answer counts from then.
        /// </summary>
        public bool Advance()
        {
            if (sentHello || Inbox.Failure != null)
            {
                return false;
            }
            bool hadSocket = socket != null;
            try
            {
                // The token is fetched before connecting, because the server waits only seconds for a Hello.
                token ??= options.TokenProvider == null ? Task.FromResult(options.Token ?? "") : options.TokenProvider();
                if (!token.IsCompleted)
                {
                    return false;
                }
                var hello = new Hello
                {
                    ProtocolVersion = ProtocolVersion,
                    Token = token.GetAwaiter().GetResult() ?? throw new InvalidOperationException("the token is null"),
                    GuestName = options.GuestName ?? "",
                    Species = options.Species ?? "",
                    PackedMotions = true,
                };
                socket ??= options.OpenSocket == null
                    ? BackgroundSocket.Open(address, options, Inbox)
                    : options.OpenSocket(address.Uri, Inbox) ?? throw new InvalidOperationException("the socket is null");
                if (Inbox.IsOpened)
                {
                    sentHello = true;
                    Send(new ClientMessage { Hello = hello });
                }
            }
            catch (Exception exception)
            {
                Inbox.OnError(exception);
            }
            return !hadSocket || sentHello;
        }

        public void Send(ClientMessage message)
        {
            try
            {
                if (Inbox.Failure == null)
                {
                    socket?.Send(message.ToByteArray());
                }
            }
            catch (Exception exception)
            {
                Inbox.OnError(exception);
            }
        }

        public void Close()
        {
            // The inbox then ignores whatever the socket still reports.
            Inbox.OnClosed();
            try
            {
                socket?.Dispose();
            }
            catch (Exception exception)
            {
                options.LogException(exception);
            }
        }
    }
}
