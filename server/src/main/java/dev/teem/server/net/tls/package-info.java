/** Reads the certificate and the private key of the ports, and reads them again when their files change. */
@NullMarked
package dev.teem.server.net.tls;

import org.jspecify.annotations.NullMarked;
