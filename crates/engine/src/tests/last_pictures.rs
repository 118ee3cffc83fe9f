//! The picture that is kept for the next start.

use super::App;
use crate::Action;

#[tokio::test]
async fn a_paused_page_is_painted_only_on_leaving_and_a_moving_one_meanwhile() {
    for (paused, is_kept_meanwhile) in [(false, true), (true, false)] {
        let app = App::start();
        let hub = &app.engine.hub;
        let is_kept = || hub.library.files().last_picture("left").is_some();
        app.pull();
        app.engine.act(Action::Pause { paused }).await.unwrap();

        hub.stills.keep_all(hub, false);
        assert_eq!(is_kept(), is_kept_meanwhile);
        app.engine.keep_pictures();
        assert!(is_kept());
    }
}
