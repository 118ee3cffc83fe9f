//! A site's past and its milestones, as the running app has them.

use chrono::{Months, NaiveDate};
use scenes::Milestone;

use super::*;

async fn publish(app: &mut App, server: &Server, posts: usize) {
    server.answer(blog(posts));
    app.run_for(5).await;
}

#[tokio::test]
async fn a_round_number_is_celebrated_for_a_day_and_never_again() {
    let server = Server::start(blog(120));
    let (mut app, _) = App::showing(&server).await;
    assert_eq!(app.subject().milestone, None, "the 100th post came before it was added");
    publish(&mut app, &server, 249).await;
    assert_eq!(app.subject().milestone, None);
    publish(&mut app, &server, 251).await;
    let mut app = app.restart();
    app.run_for(10).await;
    assert_eq!(app.subject().milestone, Some(Milestone::Posts(250)));
    assert_eq!(app.words(), "Odd has reached its 250th post");

    app.move_clock(TimeDelta::days(1));
    for posts in [248, 252] {
        publish(&mut app, &server, posts).await;
        assert_eq!(app.subject().milestone, None);
    }
}

#[tokio::test]
async fn a_birthday_lasts_a_day_and_is_not_kept_on_the_day_that_the_site_is_added() {
    let server = Server::start(blog(120));
    let birthday =
        |years: u32| DateTime::from_timestamp(Blog::EPOCH, 0).unwrap() + Months::new(12 * years);
    let mut app = App::start_in(Arc::new(TempDir::new().unwrap()), birthday(9));
    app.engine
        .act(Action::Add { connection: connection(&server), credentials: None })
        .await
        .unwrap();
    for (days, milestone) in
        [(-365, None), (-1, None), (0, Some(Milestone::Birthday(10))), (1, None)]
    {
        *app.clock.lock() =
            if days == -365 { birthday(9) } else { birthday(10) + TimeDelta::days(days) };
        app.settle().await;
        app.engine.hub.publish();
        assert_eq!(app.subject().milestone, milestone, "{days}");
        assert_eq!(app.words() == "Odd is 10 years old today", milestone.is_some());
    }
}

#[tokio::test]
async fn the_preview_follows_a_day_of_the_past_and_the_journal_wins() {
    let server = Server::start(blog(120));
    let (mut app, id) = App::showing(&server).await;
    // Twenty posts are deleted later, which their dates can no longer tell.
    app.move_clock(TimeDelta::days(3));
    publish(&mut app, &server, 100).await;
    app.engine.lifetime(id.clone()).await.unwrap();
    let on = async |day: NaiveDate| {
        app.engine.act(Action::Look { site: Some(id.clone()), day: Some(day) }).await.unwrap();
        let (looked, now) = (app.overview()["looked"].take(), *app.clock.lock());
        let preview = app.engine.hub.state().plan(None, now).wanted.subject.snapshot;
        assert_eq!(looked["snapshot"], json!(preview));
        (
            preview.total_posts,
            looked["sources"]["totalPosts"].clone(),
            looked["sources"]["performance"].clone(),
        )
    };
    let (measured, unknown) = (json!("measured"), json!("default"));
    // A post came every 15 days from 1 January.
    assert_eq!(on("2019-02-14".parse().unwrap()).await, (3, measured.clone(), unknown.clone()));
    assert_eq!(on(NOW.date_naive()).await, (120, measured.clone(), measured.clone()));
    assert_eq!(on(NOW.date_naive().pred_opt().unwrap()).await, (100, measured, unknown));
    assert_eq!(app.subject().snapshot.total_posts, 100, "the wallpaper stays in the present");
}
