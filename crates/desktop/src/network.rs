//! What the system says of its connection. No third party is ever asked.

/// The default is a system that does not tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Network {
    /// It has no way to the internet, or a captive portal is in that way.
    pub lacks_internet: bool,
    pub is_metered: bool,
}

impl Network {
    /// It blocks, for two seconds at most.
    #[cfg(target_os = "linux")]
    pub fn ask() -> Self {
        crate::linux::network()
    }

    /// It blocks.
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "COM has no safe interface")]
    pub fn ask() -> Self {
        use windows::Win32::Networking::NetworkListManager::*;
        use windows::Win32::System::Com::*;
        use windows::core::Interface;

        // SAFETY: COM is set up for this thread before it is used, and left only after its objects
        // have been dropped. `GetCost` takes a null address to mean the whole machine.
        unsafe {
            let is_entered = CoInitializeEx(None, COINIT_MULTITHREADED).is_ok();
            let ask = || {
                let list: INetworkListManager =
                    CoCreateInstance(&NetworkListManager, None, CLSCTX_ALL)?;
                let internet = NLM_CONNECTIVITY_IPV4_INTERNET.0 | NLM_CONNECTIVITY_IPV6_INTERNET.0;
                let mut cost = 0;
                let _ = list
                    .cast::<INetworkCostManager>()
                    .and_then(|it| it.GetCost(&raw mut cost, std::ptr::null()));
                let paid = NLM_CONNECTION_COST_FIXED.0 | NLM_CONNECTION_COST_VARIABLE.0;
                let lacks_internet = list.GetConnectivity()?.0 & internet == 0;
                windows::core::Result::Ok(Self {
                    lacks_internet,
                    is_metered: cost.cast_signed() & paid != 0,
                })
            };
            let network = ask().unwrap_or_default();
            if is_entered {
                CoUninitialize();
            }
            network
        }
    }

    /// macOS tells whether there is a route, as its interfaces do, and not whether that leads anywhere.
    #[cfg(target_os = "macos")]
    pub fn ask() -> Self {
        Self::default()
    }
}
