//! A real WordPress with known content, run by `wordpress/wp-site`.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{Outcome, free_port, run};

pub struct WordPress {
    dir: TempDir,
}

impl WordPress {
    /// With these conditions switched on; `wp-site help` lists them.
    pub fn start(switches: &[&str]) -> Self {
        let site = Self { dir: TempDir::new().unwrap() };
        site.wp_site("start", &[&free_port().to_string()]).succeeds();
        for switch in switches {
            site.set(switch, true);
        }
        site
    }

    pub fn set(&self, switch: &str, on: bool) {
        self.wp_site("set", &[switch, if on { "on" } else { "off" }]).succeeds();
    }

    pub fn stop(&self) {
        self.wp_site("stop", &[]).succeeds();
    }

    pub fn stop_database(&self) {
        self.wp_site("stop-db", &[]).succeeds();
    }

    /// Starts it again at the same address.
    pub fn resume(&self) {
        self.wp_site("start", &[]).succeeds();
    }

    /// The counts, dates and passwords as they were seeded.
    pub fn truth(&self) -> Value {
        serde_json::from_slice(&fs::read(self.dir.path().join("site.json")).unwrap()).unwrap()
    }

    pub fn url(&self) -> String {
        self.truth()["url"].as_str().unwrap().to_owned()
    }

    /// The Application Password of `admin`, or of the subscriber `reader`.
    pub fn password(&self, user: &str) -> String {
        let role = if user == "reader" { "subscriber" } else { user };
        self.truth()["users"][role]["app_password"].as_str().unwrap().to_owned()
    }

    /// Runs PHP inside WordPress and returns what it printed.
    pub fn php(&self, code: &str) -> String {
        let script = format!(
            "<?php define('ABSPATH', getcwd() . '/www/'); $_SERVER['HTTP_HOST'] = '127.0.0.1';
             require ABSPATH . 'wp-load.php'; {code}"
        );
        run(Command::new("php").current_dir(&self.dir), &script).succeeds().stdout
    }

    /// Opens an approval page as the logged-in subscriber. Returns the cookie and the page.
    fn open_approval_page(&self, page: &str) -> (String, String) {
        let cookie = self.php(
            "$token = WP_Session_Tokens::get_instance(2)->create($end = time() + 3600);
             echo AUTH_COOKIE, '=', urlencode(wp_generate_auth_cookie(2, $end, 'auth', $token));",
        );
        let response = browser().get(page).header("Cookie", &cookie).call().unwrap();
        (cookie, response.into_body().read_to_string().unwrap())
    }

    /// Presses the `approve` or the `reject` button there, and returns the page on which the browser ends.
    pub fn decide(&self, page: &str, button: &str) -> String {
        let (cookie, form) = self.open_approval_page(page);
        let names = ["_wpnonce", "action", "app_id", "app_name", "success_url", "reject_url"];
        let fields =
            names.map(|name| (name, field(&form, name))).into_iter().chain([(button, "1")]);
        let post = browser().post(page.split('?').next().unwrap()).header("Cookie", &cookie);
        post.send_form(fields).unwrap().into_body().read_to_string().unwrap()
    }

    /// Approves there, and returns the new password, as one who is going to paste it.
    pub fn approve(&self, page: &str) -> String {
        let (_, form) = self.open_approval_page(page);
        let [id, name] = ["app_id", "app_name"].map(|name| field(&form, name));
        // The page's script makes this call. Without scripts, WordPress 6.1 hides the password.
        self.php(&format!(
            "$fields = ['app_id' => '{id}', 'name' => '{name}'];
             [$password] = WP_Application_Passwords::create_new_application_password(2, $fields);
             echo WP_Application_Passwords::chunk_password($password);"
        ))
    }

    /// Turns the site into a network and adds a site with one post, whose address is returned.
    pub fn add_network_site(&self, path: &str) -> String {
        let domain = self.url().replace("http://", "");
        self.php(&format!(
            "require ABSPATH . 'wp-admin/includes/upgrade.php';
             foreach ($wpdb->tables('ms_global') as $name => $table) $wpdb->$name = $table;
             define('WP_INSTALLING_NETWORK', true);
             install_network();
             populate_network(1, '{domain}', 'admin@example.invalid', 'Network', '/', false);"
        ));
        let config = self.dir.path().join("www/wp-config.php");
        let network = format!(
            "define('MULTISITE', true); define('SUBDOMAIN_INSTALL', false);
             define('DOMAIN_CURRENT_SITE', '{domain}'); define('PATH_CURRENT_SITE', '/');
             if (PHP_SAPI === 'cli') $_SERVER['HTTP_HOST'] = '{domain}';
             require_once"
        );
        let text = fs::read_to_string(&config).unwrap().replace("require_once", &network);
        fs::write(config, text).unwrap();
        // This WordPress drops the colon from a new site's domain.
        self.php(&format!(
            "add_filter('wp_normalize_site_data', fn($data) => ['domain' => '{domain}'] + $data, 99);
             wp_insert_site(['domain' => '{domain}', 'path' => '/{path}/', 'title' => 'Second', 'user_id' => 1]);"
        ));
        format!("http://{domain}/{path}")
    }

    pub fn publish_post(&self) {
        self.php("wp_insert_post(['post_title' => 'News', 'post_status' => 'publish']);");
    }

    pub fn rename(&self, name: &str) {
        // Straight into the table, as `update_option` would escape it.
        self.php(&format!(
            "$wpdb->update($wpdb->options, ['option_value' => '{name}'], ['option_name' => 'blogname']);"
        ));
    }

    /// Every request so far: `uri`, `status`, `auth`, `agent` and more.
    pub fn requests(&self) -> Vec<Value> {
        let log = fs::read_to_string(self.dir.path().join("requests.log")).unwrap_or_default();
        log.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// How many requests have carried a password.
    pub fn signed_requests(&self) -> usize {
        self.requests().iter().filter(|request| request["auth"] == true).count()
    }

    fn wp_site(&self, verb: &str, args: &[&str]) -> Outcome {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/wordpress/wp-site");
        run(Command::new("bash").args([script, verb]).arg(self.dir.path()).args(args), "")
    }
}

fn browser() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).build().into()
}

fn field<'a>(form: &'a str, name: &str) -> &'a str {
    let (_, rest) = form.split_once(&format!("name=\"{name}\"")).unwrap();
    rest.split_once("value=\"").unwrap().1.split('"').next().unwrap()
}

impl Drop for WordPress {
    fn drop(&mut self) {
        self.wp_site("stop", &[]);
    }
}
