//! New posts and comments: their words, and their marks on the tree.

use super::*;

#[tokio::test(flavor = "multi_thread")]
async fn news_is_told_for_a_few_minutes_of_being_seen_and_marked_for_a_day() {
    let server = Server::start(blog(120));
    let (mut app, _) = App::showing(&server).await;
    app.set("alerts.comments", json!(true)).await;
    app.set("pollSeconds", json!(60)).await;
    let with_comments = |count| {
        move |request: &Request| match request.route().as_deref() {
            Some("wp/v2/comments") if request.query["_fields"] == "post" => {
                Response::json(&json!([{ "post": 7 }]))
            }
            Some("wp/v2/posts/7") => {
                Response::json(&json!({ "title": { "rendered": "Thistle &amp; <em>teasel</em>" } }))
            }
            _ => Blog::default().with("comments", count).answer(request),
        }
    };
    server.answer(with_comments(31));
    app.run_for(2).await;
    assert_eq!(
        (app.words(), app.subject().fresh),
        ("New comment on Thistle & teasel".into(), [0, 1])
    );
    assert_eq!(app.take_alerts(), ["Odd: New comment on Thistle & teasel"]);
    app.run_for(4).await;
    assert_eq!(app.words(), "");

    app.set("pollSeconds", json!(1800)).await;
    app.engine.act(Action::Pause { paused: true }).await.unwrap();
    server.answer(with_comments(34));
    app.run_for(90).await;
    let mut app = app.restart();
    app.run_for(1).await;
    assert_eq!(
        (app.words(), app.subject().fresh),
        ("3 new comments while you were away".into(), [0, 4])
    );
    app.run_for(4).await;
    assert_eq!((app.words(), app.subject().fresh), (String::new(), [0, 4]));
    app.move_clock(TimeDelta::days(1));
    app.run_for(2).await;
    assert_eq!(app.subject().fresh, [0, 0]);
}
