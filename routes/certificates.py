"""A home server's certificates. A phone that trusts them trusts one private name, and no other.

The root signs one intermediate, and its key is then thrown away. Both are limited to the name,
since older browsers ignore a root's own limits. So a stolen data folder can pose as nothing else.
"""

import ssl
import tempfile
from contextlib import suppress
from datetime import datetime, timedelta
from ipaddress import ip_network
from pathlib import Path
from typing import NamedTuple, cast

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ledger import clock
from services.errors import Invalid
from services.storage import files

FOLDER = "certificates"
ROOT_LIFETIME = timedelta(days=3653)
SERVER_LIFETIME = timedelta(days=365)
RENEWAL = timedelta(days=30)
_CLOCKS_DIFFER = timedelta(days=7)
_PEM = serialization.Encoding.PEM
_SERVERS_ONLY = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH])


class Signed(NamedTuple):
    certificate: x509.Certificate
    key: ec.EllipticCurvePrivateKey

    @property
    def pem(self) -> bytes:
        form, in_clear = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        return self.key.private_bytes(_PEM, form, in_clear) + self.certificate.public_bytes(_PEM)


class Authority:
    """The root that phones trust for one name, kept in the data folder and made on first use."""

    def __init__(self, data_dir: Path, name: str) -> None:
        self.name, self._folder = name, data_dir / FOLDER
        path = self._folder / f"{name}.pem"
        if not path.exists():
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with files.replacing(path) as new:
                new.write_bytes(_found(name))
        self._intermediate, self._root = _read(path)
        self._serving = self._renewed()

    @property
    def root_pem(self) -> bytes:
        return self._root.public_bytes(_PEM)

    @property
    def title(self) -> str:
        """What a phone calls the root."""
        return str(self._root.subject.get_attributes_for_oid(NameOID.COMMON_NAME)[0].value)

    @property
    def fingerprint(self) -> bytes:
        return self._root.fingerprint(hashes.SHA256())

    def context(self) -> ssl.SSLContext:
        """What to serve with. Its certificate is renewed monthly, and if the clock is set back."""
        if not timedelta() <= clock.now() - self._serving[0] < RENEWAL:
            with suppress(OSError):  # on a full disk, the present one has months left
                self._serving = self._renewed()
        return self._serving[1]

    def chain_for(self, host: x509.GeneralName) -> bytes:
        """A new key and its certificate, followed by the intermediate."""
        named = {x509.SubjectAlternativeName([host]): False, _SERVERS_ONLY: False}
        server = _sign("Fifty-Two server", self._intermediate, None, named)
        return server.pem + self._intermediate.certificate.public_bytes(_PEM)

    def _renewed(self) -> tuple[datetime, ssl.SSLContext]:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        with tempfile.NamedTemporaryFile(dir=self._folder) as chain:  # ssl reads only files
            chain.write(self.chain_for(x509.DNSName(self.name)))
            chain.flush()
            context.load_cert_chain(chain.name)
        return clock.now(), context


def _found(name: str) -> bytes:
    """A new intermediate with its key, followed by its root without one."""
    numeric = [x509.IPAddress(ip_network(everything)) for everything in ("0.0.0.0/0", "::/0")]
    # A permitted name takes in the names under it, unless those are excluded.
    limits = x509.NameConstraints([x509.DNSName(name)], [*numeric, x509.DNSName(f".{name}")])
    root = _sign(f"Fifty-Two at {name}"[:64], None, 1, {limits: True})
    intermediate = _sign("Fifty-Two signer", root, 0, {limits: True, _SERVERS_ONLY: False})
    return intermediate.pem + root.certificate.public_bytes(_PEM)


def _read(path: Path) -> tuple[Signed, x509.Certificate]:
    remedy = "Delete it to make a new one, and then set each phone up again."
    stored = path.read_bytes()
    try:
        intermediate, root = x509.load_pem_x509_certificates(stored)
        key = cast(ec.EllipticCurvePrivateKey, serialization.load_pem_private_key(stored, None))
    except ValueError as error:
        raise Invalid(f"The home certificate {path} is damaged. {remedy}") from error
    if root.not_valid_after_utc < clock.now():
        raise Invalid(
            f"By this computer's clock, the home certificate {path} has expired. {remedy}"
        )
    return Signed(intermediate, key), root


def _sign(
    title: str,
    issuer: Signed | None,
    signers_below: int | None,
    extensions: dict[x509.ExtensionType, bool],
) -> Signed:
    """Certify a new key, which signs others unless `signers_below` is None.

    With no issuer it signs itself. `extensions` says of each whether it is critical.
    """
    key, signs = ec.generate_private_key(ec.SECP256R1()), signers_below is not None
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, title)])
    signing_key = issuer.key if issuer else key
    builder = x509.CertificateBuilder(
        issuer_name=issuer.certificate.subject if issuer else subject,
        subject_name=subject,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
    )
    builder = builder.not_valid_before(clock.now() - _CLOCKS_DIFFER)
    builder = builder.not_valid_after(clock.now() + (ROOT_LIFETIME if signs else SERVER_LIFETIME))
    usage = x509.KeyUsage(
        digital_signature=not signs,
        key_cert_sign=signs,
        crl_sign=signs,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    usual: dict[x509.ExtensionType, bool] = {
        x509.BasicConstraints(ca=signs, path_length=signers_below): True,
        usage: True,
        x509.SubjectKeyIdentifier.from_public_key(key.public_key()): False,
        x509.AuthorityKeyIdentifier.from_issuer_public_key(signing_key.public_key()): False,
    }
    for extension, is_critical in (usual | extensions).items():
        builder = builder.add_extension(extension, is_critical)
    return Signed(builder.sign(signing_key, hashes.SHA256()), key)
