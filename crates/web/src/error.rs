//! Why no reply came.

use std::error::Error;

use url::Url;

/// The callers put these into words, since the advice depends on what was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HttpError {
    NoSuchHost,
    Unreachable,
    Timeout,
    /// The server does not speak TLS.
    NoTls,
    /// The certificate has expired.
    Expired,
    WrongName,
    /// The certificate signs itself, or is bad in some other way.
    Untrusted,
    /// Nothing that the server sent links its certificate to a known authority.
    UnknownIssuer,
    /// The certificate that the user named cannot be read.
    BadCertificate,
    /// This computer's TLS library would not start.
    LocalTls,
    TooManyRedirects,
    /// An https address redirects to this http one.
    Downgraded(Url),
    /// A redirect leads where the request's password may not go.
    LeavesOrigin,
    TooLarge,
    /// The body is packed in this way, which cannot be undone.
    Encoding(String),
}

impl From<reqwest::Error> for HttpError {
    fn from(error: reqwest::Error) -> Self {
        let causes = || std::iter::successors(error.source(), |&cause| cause.source());
        if error.is_timeout() {
            Self::Timeout
        } else if let Some(tls) = causes().find_map(|it| it.downcast_ref::<native_tls::Error>()) {
            of_tls(&format!("{tls:?}"))
        } else if causes().any(|cause| cause.to_string().starts_with("dns error")) {
            // hyper has no type for it. These are its own words, which no system translates.
            Self::NoSuchHost
        } else {
            Self::Unreachable
        }
    }
}

/// Windows and macOS translate their messages, so only the number tells what went wrong, and
/// native-tls gives that in its debug form alone.
fn of_tls(debug: &str) -> HttpError {
    let code_after = |marker: &str| {
        let (_, rest) = debug.split_once(marker)?;
        rest.split([',', ' ']).next()?.parse::<i32>().ok()
    };
    if let Some(openssl) = code_after("X509VerifyResult { code: ") {
        return match openssl {
            0 => HttpError::NoTls,
            // X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT, …_LOCALLY and …_VERIFY_LEAF_SIGNATURE.
            2 | 20 | 21 => HttpError::UnknownIssuer,
            // …_CERT_HAS_EXPIRED, …_HOSTNAME_MISMATCH and …_IP_ADDRESS_MISMATCH.
            10 => HttpError::Expired,
            62 | 64 => HttpError::WrongName,
            _ => HttpError::Untrusted,
        };
    }
    if let Some(windows) = code_after("Os { code: ") {
        return match windows.cast_unsigned() {
            // CERT_E_CHAINING.
            0x800B_010A => HttpError::UnknownIssuer,
            // CERT_E_EXPIRED and SEC_E_CERT_EXPIRED; CERT_E_CN_NO_MATCH and SEC_E_WRONG_PRINCIPAL.
            0x800B_0101 | 0x8009_0328 => HttpError::Expired,
            0x800B_010F | 0x8009_0322 => HttpError::WrongName,
            // The other CERT_E codes and CRYPT_E_REVOKED.
            0x800B_0100..=0x800B_01FF | 0x8009_2010 => HttpError::Untrusted,
            // SEC_E_UNTRUSTED_ROOT and …_CERT_UNKNOWN.
            0x8009_0325 | 0x8009_0327 => HttpError::Untrusted,
            _ => HttpError::NoTls,
        };
    }
    match code_after("Error { code: ") {
        // errSSLCertExpired and errSecCertificateExpired; the two HostNameMismatch errors.
        Some(-9814 | -67818) => HttpError::Expired,
        Some(-9843 | -67602) => HttpError::WrongName,
        // Secure Transport's certificate errors, then the range of macOS's trust errors.
        Some(-9808..=-9807 | -9815..=-9812 | -67903..=-67585) => HttpError::Untrusted,
        _ => HttpError::NoTls,
    }
}

#[test]
fn a_certificate_error_is_known_in_any_language() {
    use HttpError::{NoTls, UnknownIssuer, Untrusted};

    for (debug, error) in [
        (r#"Os { code: -2146762487, kind: Uncategorized, message: "Zertifikatkette" }"#, Untrusted),
        (r#"Os { code: -2146762486, kind: Uncategorized, message: "証明書" }"#, UnknownIssuer),
        (r#"Os { code: -2146893048, kind: Uncategorized, message: "certificate" }"#, NoTls),
        (r#"Error { code: -67843, message: "Le certificat n’est pas fiable." }"#, Untrusted),
        (r#"Error { code: -9847, message: "record overflow" }"#, NoTls),
    ] {
        assert_eq!(of_tls(debug), error, "{debug}");
    }
}
