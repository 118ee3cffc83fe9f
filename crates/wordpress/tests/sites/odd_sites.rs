//! Ordinary sites that a host or a plugin has made odd. A wrong figure in silence is the worst outcome.

use living_tree_wordpress::{Field, Origin, PostDates};
use serde_json::{Value, json};

use super::*;

/// Posts, pages, categories, tags, comments, the first day, traffic and people online.
const PLAIN: [i64; 8] = [120, 6, 4, 9, 30, Blog::EPOCH, 300, 0];

fn figures(Reading { snapshot, .. }: &Reading) -> [i64; 8] {
    let keys = "totalPosts totalPages totalCategories totalTags totalComments installEpoch traffic activeUsers";
    let values = keys.split(' ').map(|key| json!(snapshot)[key].as_i64().unwrap());
    values.collect::<Vec<_>>().try_into().unwrap()
}

fn plain_but(index: usize, value: i64) -> [i64; 8] {
    let mut figures = PLAIN;
    figures[index] = value;
    figures
}

fn with_body(response: Response, change: impl FnOnce(&mut Vec<u8>)) -> Response {
    let Response::Whole { status, headers, mut body } = response else { unreachable!() };
    change(&mut body);
    Response::Whole { status, headers, body }
}

/// The titles of the latest posts, and how many days the creature has.
async fn details(reading: &Reading) -> (Vec<String>, usize) {
    let posts = client().read_posts(reading.clone(), None).await.unwrap();
    let dates = client().read_history(reading.clone(), None, &PostDates::default(), now()).await;
    (
        posts.into_iter().map(|post| post.title).collect(),
        dates.unwrap().series().unwrap().rows.len(),
    )
}

fn latest(kind: &str, last: usize) -> Vec<String> {
    (last - 19..=last).rev().map(|id| format!("{kind} {id}")).collect()
}

#[tokio::test]
async fn a_plain_site_takes_seven_requests_a_poll_and_its_page_is_asked_for_as_html() {
    let server = serve(Blog::default());
    let reading = read(&server).await.unwrap();
    assert_eq!((figures(&reading), reading.notes()), (PLAIN, vec![]));
    assert!(server.take_requests()[0].accept.starts_with("text/html"));
    let again = poll(&server, Access::Visitor, Some(&reading), Depth::Quick, now()).await.reading;
    assert_eq!((figures(&again.unwrap()), server.take_requests().len()), (PLAIN, 7));
}

#[tokio::test]
async fn a_headless_site_keeps_its_own_address_whatever_its_front_end_does() {
    for status in [404, 200, 500] {
        let front = Server::start(move |it| {
            Response::new(if it.target == "/" { 200 } else { status }, "<h1>Odd</h1>")
        });
        let server = Server::start(blog_where(move |it| {
            it.route().is_none().then(|| Response::redirect(&format!("{}{}", front.url, it.target)))
        }));
        let reading = read(&server).await.unwrap();
        assert_eq!((figures(&reading), reading.api.address.to_string()), (PLAIN, server.url));
    }
}

#[tokio::test]
async fn a_site_that_was_stored_under_its_front_end_is_found_where_its_api_was() {
    let (front, wordpress) =
        (Server::start(|_| Response::new(200, "<h1>Odd</h1>")), serve(Blog::default()));
    let stored = read(&wordpress).await.unwrap();
    let reading =
        poll(&front, Access::Visitor, Some(&stored), Depth::Full, now()).await.reading.unwrap();
    assert_eq!((figures(&reading), reading.api.address.to_string()), (PLAIN, front.url));
}

#[tokio::test]
async fn a_site_that_is_coming_soon_is_read_but_one_under_maintenance_is_not_pressed() {
    let soon = || Response::new(503, "<h1>Opening soon</h1>").with("Retry-After: 600");
    let server = Server::start(blog_where(move |it| it.route().is_none().then(soon)));
    assert_eq!(figures(&read(&server).await.unwrap()), PLAIN);
    let server = Server::start(move |_| soon());
    assert_eq!(read(&server).await, Err(Failure::Maintenance { retry_after_seconds: 600 }));
    assert_eq!(server.requests().len(), 2);
}

#[tokio::test]
async fn a_site_with_no_blog_has_no_posts_and_all_else() {
    let mut blog = Blog::default();
    blog.sizes.remove(0);
    let reading = read(&serve(blog)).await.unwrap();
    assert_eq!((figures(&reading), reading.notes()), (plain_but(0, 0), vec![]));
    assert_eq!(details_of_none(&reading).await, (0, None));
}

async fn details_of_none(reading: &Reading) -> (usize, Option<growth::Series>) {
    let dates = client().read_history(reading.clone(), None, &PostDates::default(), now()).await;
    (client().read_posts(reading.clone(), None).await.unwrap().len(), dates.unwrap().series())
}

#[tokio::test]
async fn a_shop_grows_from_its_products_and_a_blog_with_a_shop_from_its_posts() {
    let shop =
        |posts| Blog::default().with("posts", posts).with("product", 120).with("wp_blocks", 500);
    for posts in [0, 3] {
        let reading = read(&serve(shop(posts))).await.unwrap();
        assert_eq!((figures(&reading), reading.content_name()), (PLAIN, Some("products")));
        assert_eq!(details(&reading).await, (latest("product", 120), 120));
    }
    let blog = read(&serve(shop(12))).await.unwrap();
    assert_eq!((blog.snapshot.total_posts, blog.content_name()), (12, None));

    let server = serve(shop(9));
    let mut reading = read(&server).await.unwrap();
    for (posts, depth, leaves) in
        [(12, Depth::Quick, 120), (12, Depth::Full, 120), (24, Depth::Full, 24)]
    {
        server.answer(move |request| shop(posts).answer(request));
        reading =
            poll(&server, Access::Visitor, Some(&reading), depth, now()).await.reading.unwrap();
        assert_eq!(reading.snapshot.total_posts, leaves, "{posts} posts");
    }
}

#[tokio::test]
async fn a_script_after_every_reply_changes_nothing() {
    let script = br#"<script>window.banner={"position":"bottom","name":"Other","items":[{"id":1},{"id":2}],"more":"and more and more and more and more"};</script>"#;
    let server =
        Server::start(move |it| with_body(Blog::default().answer(it), |body| body.extend(script)));
    let reading = read(&server).await.unwrap();
    assert_eq!((figures(&reading), reading.title()), (PLAIN, "Odd".into()));
}

#[tokio::test]
async fn a_dropped_query_gives_the_counts_and_no_figure_that_needs_a_filter() {
    let server = Server::start(|it| {
        Blog::default().answer(&Request { query: Default::default(), ..it.clone() })
    });
    let reading = read(&server).await.unwrap();
    assert_eq!(figures(&reading), plain_but(5, 0));
    assert_eq!(reading.sources[&Field::InstallEpoch], Origin::Default);
    let reading = client().read_branches(reading, None).await.unwrap();
    assert_eq!(
        (reading.snapshot.branches.len(), reading.sources[&Field::Branches]),
        (0, Origin::Default)
    );

    // The newest ten still tell what is new.
    let soon_after =
        poll(&server, Access::Visitor, None, Depth::Full, at("2023-11-25T00:00")).await;
    assert_eq!(soon_after.reading.unwrap().snapshot.traffic, 450);
}

#[tokio::test]
async fn the_first_day_is_found_whatever_a_plugin_does_to_order_and_dates() {
    fn redate(items: &mut [Value], change: fn(&str) -> String) {
        items
            .iter_mut()
            .for_each(|item| item["date_gmt"] = change(item["date_gmt"].as_str().unwrap()).into());
    }
    let tampers: [fn(&mut Vec<Value>); 4] = [
        |items| items.sort_by_key(|item| std::cmp::Reverse(item["id"].as_u64())),
        |items| items.sort_by_key(|item| (item["id"].as_u64().unwrap() + 60) % 121),
        |items| redate(items, |_| "۱۳۹۷-۱۰-۱۱T۱۲:۰۰:۰۰".into()),
        // The Ethiopian calendar's years look like ours.
        |items| {
            redate(items, |date| {
                format!("{}-01-01T00:00:00", date[..4].parse::<i32>().unwrap() - 8)
            })
        },
    ];
    for (case, tamper) in tampers.into_iter().enumerate() {
        let server = serve(Blog { tamper, ..Blog::default() });
        let reading = read(&server).await.unwrap();
        assert_eq!(figures(&reading), PLAIN, "case {case}");
        server.take_requests();
        let again =
            poll(&server, Access::Visitor, Some(&reading), Depth::Full, now()).await.reading;
        assert_eq!(figures(&again.unwrap()), PLAIN);
        assert!(server.take_requests().len() <= 20, "the search is made only once");
    }
}

#[tokio::test]
async fn reordered_posts_still_give_the_latest_covers_and_dates() {
    let tamper =
        |items: &mut Vec<Value>| items.sort_by_key(|item| item["id"].as_u64().unwrap() * 37 % 101);
    let small = read(&serve(Blog { tamper, ..Blog::default() })).await.unwrap();
    assert_eq!(details(&small).await, (latest("posts", 120), 120));
    let large = read(&serve(Blog { tamper, ..Blog::default().with("posts", 1800) })).await.unwrap();
    assert_eq!(details(&large).await, (latest("posts", 1800), 1300));
}

#[tokio::test]
async fn dates_in_another_calendar_are_no_history() {
    let tamper = |items: &mut Vec<Value>| {
        items.iter_mut().for_each(|it| it["date_gmt"] = json!("1397-10-11T12:00:00"))
    };
    let reading = read(&serve(Blog { tamper, ..Blog::default() })).await.unwrap();
    assert_eq!(
        client().read_history(reading, None, &PostDates::default(), now()).await,
        Err(Failure::Undated)
    );
}

#[tokio::test]
async fn one_failing_route_costs_only_its_own_figure() {
    let faults: [fn() -> Response; 4] = [
        || Response::rest_error(500, "broken"),
        || Response::new(403, "<h1>Blocked</h1>"),
        || Response::new(200, "<html><body>[]</body></html>"),
        || Response::new(200, vec![b' '; 9 << 20]),
    ];
    for (index, route) in
        ["posts", "pages", "categories", "tags", "comments"].into_iter().enumerate()
    {
        for fault in faults {
            let server = serve(Blog::default());
            let good = read(&server).await.unwrap();
            server.answer(blog_where(move |it| {
                (it.route()? == format!("wp/v2/{route}")).then(fault)
            }));

            let first = read(&server).await.unwrap();
            assert_eq!(figures(&first)[..5], plain_but(index, 0)[..5], "{route}");
            assert!([0, Blog::EPOCH].contains(&figures(&first)[5]) && first.notes().len() == 1);
            let later =
                poll(&server, Access::Visitor, Some(&good), Depth::Quick, now()).await.reading;
            assert_eq!(figures(&later.unwrap()), PLAIN, "{route}");
        }
    }
}

#[tokio::test]
async fn a_site_whose_routes_all_fail_has_failed() {
    let server = serve(Blog::default());
    let good = read(&server).await.unwrap();
    server.answer(|_| Response::new(500, ""));
    let outcome = poll(&server, Access::Visitor, Some(&good), Depth::Quick, now()).await;
    assert_eq!(outcome.reading, Err(Failure::ServerError { status: 500 }));
}

#[tokio::test]
async fn a_login_wall_is_called_private() {
    for wall in ["/wp-login.php", "/members/?redirect_to=%2F"] {
        let server = Server::start(move |it| match it.target == wall {
            true => Response::new(200, "<form></form>"),
            false => Response::redirect(wall),
        });
        assert_eq!(read(&server).await, Err(Failure::Private), "{wall}");
    }
}

#[tokio::test]
async fn a_deflated_reply_is_read_and_any_other_packing_is_named() {
    use std::io::Write;

    let packed = |name: &'static str, is_deflated: bool| {
        Server::start(move |it| {
            let pack = |body: &mut Vec<u8>| {
                let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
                packer.write_all(body).unwrap();
                *body = if is_deflated { packer.finish().unwrap() } else { vec![0xff; 50] };
            };
            with_body(Blog::default().answer(it), pack).with(&format!("Content-Encoding: {name}"))
        })
    };
    assert_eq!(figures(&read(&packed("deflate", true)).await.unwrap()), PLAIN);
    for name in ["br", "zstd", "gzip"] {
        let message = read(&packed(name, false)).await.unwrap_err().to_string();
        assert!(message.contains("packs") && message.contains(name), "{message}");
    }
}

#[tokio::test]
async fn comments_are_all_counted_though_pages_are_short_and_the_total_is_hidden() {
    let server = Server::start(|it| {
        let Response::Whole { status, body, .. } = Blog::default().with("comments", 610).answer(it)
        else {
            unreachable!()
        };
        let Ok(Value::Array(mut items)) = serde_json::from_slice(&body) else {
            return Response::new(status, body);
        };
        // WordPress drops those of a protected post after paging.
        items.retain(|item| {
            !it.target.contains("comments") || !(550..560).contains(&item["id"].as_u64().unwrap())
        });
        Response::json(&items.into())
    });
    assert_eq!(figures(&read(&server).await.unwrap()), plain_but(4, 610));
}

#[tokio::test]
async fn a_site_in_several_languages_is_counted_whole_or_says_that_it_is_not() {
    type Whole = fn(&Request) -> bool;
    let cases: [(Whole, i64); 3] = [
        (|it| !it.target.starts_with("/de/"), 120),
        (|it| it.query.get("lang").is_some_and(|lang| lang == "all"), 120),
        (|_| false, 40),
    ];
    for (is_whole, posts) in cases {
        let server = Server::start(move |it| match it.target.as_str() {
            "/" => Response::redirect("/de/"),
            _ => Blog::default().with("posts", if is_whole(it) { 120 } else { 40 }).answer(it),
        });
        let reading = read(&server).await.unwrap();
        assert_eq!(
            (figures(&reading), reading.api.address.to_string()),
            (plain_but(0, posts), server.url)
        );
        let (origin, notes) =
            if posts == 120 { (Origin::Measured, 0) } else { (Origin::Estimated, 1) };
        assert_eq!((reading.sources[&Field::TotalPosts], reading.notes().len()), (origin, notes));
    }
}

#[tokio::test]
async fn a_name_of_megabytes_is_cut_short() {
    let index = json!({ "name": "é".repeat(2 << 20), "home": "x".repeat(1 << 20) });
    let server =
        Server::start(blog_where(move |it| it.route()?.is_empty().then(|| Response::json(&index))));
    assert!(serde_json::to_string(&read(&server).await.unwrap()).unwrap().len() < 15_000);
}

/// Allocations on this thread, which is the one that parses.
#[test]
fn a_reply_of_8_mb_takes_under_100_mb_whatever_its_shape() {
    let many = |item: &str| item.repeat((7 << 20) / item.len());
    for body in [
        format!("[{}{{}}]", many(r#"{"a":0},"#)),
        format!(r#"[{{"tags":[{}{{}}]}}]"#, many(r#"{"a":0},"#)),
        format!(r#"[{{"content":"{}"}}]"#, many("a ")),
        format!(
            r#"[{{"content":"<p {}>"}}]"#,
            (0..900_000).map(|n| format!("a{n} ")).collect::<String>()
        ),
        format!("{}{}x", "[".repeat(120), many(r#"{"a":0},"#)),
    ] {
        let server = Server::start(blog_where(move |it| {
            (it.route()? == "wp/v2/posts").then(|| Response::new(200, body.clone()))
        }));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let used = allocation_counter::measure(|| {
            runtime.block_on(async {
                let reading = read(&server).await.unwrap();
                assert_eq!(reading.snapshot.total_pages, 6);
                let _ = client().read_posts(reading, None).await;
            });
        });
        assert!((7 << 20..100 << 20).contains(&used.bytes_max), "{used:?}");
    }
}
