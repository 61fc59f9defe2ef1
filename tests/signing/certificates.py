"""A small certificate authority."""

from dataclasses import dataclass
from datetime import UTC, datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, Encoding, pkcs12

from kiosk.signing.keys import SealKey


@dataclass
class Holder:
    key: object
    certificate: x509.Certificate

    def signer(self):
        return SealKey(self.key, self.certificate, [])

    def pem(self, file):
        file.write_bytes(self.certificate.public_bytes(Encoding.PEM))
        return file

    def pkcs12(self, folder, password="sesame"):
        locked = BestAvailableEncryption(b"sesame")
        (folder / "seal.p12").write_bytes(
            pkcs12.serialize_key_and_certificates(b"", self.key, self.certificate, [], locked)
        )
        (folder / "password").write_text(password + "\n")
        return {"pkcs12_file": folder / "seal.p12", "pkcs12_password_file": folder / "password"}


def issue(name, issuer=None, *, key=None, authority=False, until=2200, timestamping=False):
    key = key or ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    builder = x509.CertificateBuilder(
        issuer.certificate.subject if issuer else subject,
        subject,
        key.public_key(),
        x509.random_serial_number(),
    )
    builder = builder.not_valid_before(datetime(2000, 1, 1, tzinfo=UTC)).not_valid_after(
        datetime(until, 1, 1, tzinfo=UTC)
    )
    builder = builder.add_extension(x509.BasicConstraints(authority, None), True)
    builder = builder.add_extension(
        x509.KeyUsage(True, True, False, False, False, authority, False, False, False), True
    )
    if timestamping:
        builder = builder.add_extension(x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.TIME_STAMPING]), True)
    return Holder(key, builder.sign(issuer.key if issuer else key, hashes.SHA256()))
