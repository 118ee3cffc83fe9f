//! Passwords that do not work, and the pages that make them.

use serde_json::json;

use super::*;

#[tokio::test]
async fn only_a_refusal_is_called_one() {
    type Answer = fn() -> Response;
    let cases: [(Answer, Failure); 6] = [
        (|| Response::rest_error(401, "rest_not_logged_in"), Failure::PasswordRefused),
        (|| Response::rest_error(401, "incorrect_password"), Failure::PasswordRefused),
        (
            || Response::rest_error(401, "application_passwords_disabled"),
            Failure::PasswordsDisabled,
        ),
        (
            || Response::rest_error(401, "application_passwords_disabled_for_user"),
            Failure::PasswordsDisabledForUser,
        ),
        (|| Response::rest_error(403, "rest_user_cannot_view"), Failure::SignInForbidden),
        (|| Response::new(401, "<h1>Authorization Required</h1>"), Failure::Guarded),
    ];
    for (answer, expected) in cases {
        let server = Server::start(blog_where(move |it| it.has_password.then(answer)));
        let Outcome { reading, sign_in_failure } =
            poll(&server, Access::SignedIn(&login(&server)), None, Depth::Full, now()).await;
        assert_eq!((reading.unwrap().snapshot.total_posts, sign_in_failure), (120, Some(expected)));
        assert_eq!(server.requests().iter().filter(|it| it.has_password).count(), 1);
    }
}

#[tokio::test]
async fn a_revocation_that_cannot_be_checked_has_failed() {
    for status in [401, 403, 404] {
        let server = Server::start(blog_where(move |it| {
            it.has_password.then(|| Response::rest_error(status, "no"))
        }));
        let api = read(&server).await.unwrap().api;
        assert!(client().revoke(&api, &login(&server)).await.is_err(), "{status}");
    }
}

#[tokio::test]
async fn the_approval_page_is_where_wordpress_lives() {
    let page_of = async |server: &Server| {
        let api = client().discover(&server.url.parse().unwrap()).await.unwrap();
        let page = client().find_approval_page(&api, "App").await.unwrap();
        page.as_str().split('?').next().unwrap().to_owned()
    };
    let in_a_folder = Server::start(blog_where(|it| match it.path() {
        "/wp-admin" => Some(Response::redirect("/wp/wp-admin/")),
        "/wp/wp-admin/" => Some(Response::redirect("/wp/wp-login.php")),
        _ => it.route().map(|_| Response::rest_error(401, "rest_not_logged_in")),
    }));
    assert_eq!(
        page_of(&in_a_folder).await,
        format!("{}/wp/wp-admin/authorize-application.php", in_a_folder.url)
    );

    for (named, is_followed) in [
        ("https://admin.example/approve", true),
        ("http://admin.example/approve", false),
        ("file:///approve", false),
    ] {
        let index = json!({ "name": "N", "authentication": { "application-passwords": { "endpoints": { "authorization": named } } } });
        let split = Server::start(blog_where(move |it| {
            it.route()?.is_empty().then(|| Response::json(&index))
        }));
        assert_eq!(page_of(&split).await == named, is_followed, "{named}");
    }
}
