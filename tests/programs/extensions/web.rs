use super::*;

const PDF: &str = "1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj|2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj|3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>endobj|4 0 obj<</Length 34>>stream\nBT /F 9 Tf 9 9 Td (Herons fish) Tj\nendstream endobj|5 0 obj<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>endobj";

fn pdf() -> String {
    let (mut file, mut table) = (String::from("%PDF-1.4\n"), String::from("xref\n0 6\n0000000000 65535 f \n"));
    for object in PDF.split('|') {
        table += &format!("{:010} 00000 n \n", file.len());
        file = file + object + "\n";
    }
    format!("{file}{table}trailer<</Size 6/Root 1 0 R>>\nstartxref\n{}\n%%EOF", file.len())
}

fn site() -> Site {
    Site::start(|visit, url| match visit.target.as_str() {
        "/page" => page(
            "text/html; charset=latin1",
            &b"<html><title>Caf\xE9 &amp; co</title><script>hidden()</script><h1>Menu</h1><a href=/a>More</a>"[..],
        ),
        "/moved" => bare("301 Moved\r\nLocation: /page"),
        "/away" => bare(&format!("302 Found\r\nLocation: {}/page", url.replace("127.0.0.1", "localhost"))),
        "/loop" => bare("302 Found\r\nLocation: /loop"),
        "/paper" => page("application/octet-stream", pdf()),
        "/torn" => page("application/pdf", "%PDF-1.4 torn"),
        "/long" => page("text/plain", format!("{}The end.", "A line.\n".repeat(6000))),
        "/huge" => page("text/plain", vec![b'a'; 11 << 20]),
        _ => bare("404 Not Found"),
    })
}

fn fetch(site: &Site, path: &str) -> Step {
    call("WebFetch", json!({"url": format!("{}{path}", site.url)}))
}

#[test]
fn a_page_or_a_pdf_becomes_text_within_limits_and_only_a_fetched_page_is_cited() {
    let (desk, site) = (Desk::new([]), site());
    desk.write_settings(json!({"sandbox": {"network": {"privateDomains": ["127.0.0.1"]}}}));
    let rest = call("WebFetch", json!({"url": format!("{}/long", site.url), "offset": 40_000}));
    desk.model.push(
        ["/moved", "/page#top", "/paper", "/torn", "/long", "/huge", "/loop", "/none", &format!("/?{KEY}")]
            .map(|path| fetch(&site, path))
            .into_iter()
            .chain([rest]),
    );
    let client = Client::open(&desk);
    let items = client.start("Go.", "plan").1.ends("done");
    let expected = [
        "# Menu",
        "[More](/a)",
        "Herons fish",
        "could not be read",
        "offset 40000",
        "10 MiB",
        "more than 10 times",
        "404",
        "holds a secret",
        "The end.",
    ];
    assert_each_says(&desk.last().results(), &expected);
    assert!(site.visits("/page").len() == 1 && !desk.sent().contains("hidden()"));
    assert_eq!(items[1]["call"]["source"], json!({"title": "Café & co", "url": format!("{}/page", site.url)}));
    assert_eq!(items.iter().filter(|item| item["call"]["source"].is_object()).count(), 5);
}

#[test]
fn a_host_needs_a_rule_at_each_redirect_and_a_private_address_its_own() {
    let (desk, site) = (Desk::new([]), site());
    let attempt = |path: &str, private: &[&str], flags: &[&str]| {
        desk.write_settings(json!({"sandbox": {"network": {"privateDomains": private}}}));
        desk.told([fetch(&site, path)], flags).remove(0)
    };
    assert!(
        attempt("/page", &[], &AUTO).contains("nobody is there")
            && attempt("/page", &[], &FULL).contains("private address")
    );
    assert!(
        site.visits("/").is_empty()
            && desk.told([call("WebFetch", json!({"url": "file:///a"}))], &FULL)[0].contains("Only an http")
    );
    assert!(attempt("/away", &["127.0.0.1"], &[]).contains("To follow, fetch http://localhost"));
    assert!(attempt("/away", &["127.0.0.1"], &FULL).contains("localhost has a private address"));
    assert!(
        attempt("/away", &["127.0.0.1", "localhost"], &["--disallowedTools", "WebFetch(domain:localhost)"])
            .contains("denies")
    );
    assert!(site.visits("/page").is_empty() && attempt("/away", &["127.0.0.1", "localhost"], &[]).contains("# Menu"));
    desk.treadle(&["extensions", "disable", "WebFetch"]);
    assert!(attempt("/page", &["127.0.0.1"], &FULL).contains("switched off"));
}

#[test]
fn the_engines_rankings_are_fused_a_failing_one_is_named_and_going_in_circles_is_noticed() {
    let site = Site::start(|visit, _| match visit.target.split('?').next().unwrap() {
        "/search" => json_page(
            json!({"results": [{"title": "First", "url": "https://a.example/", "content": "a"}, {"title": "Agreed", "url": "https://www.b.example/b/?utm_source=x"}]}),
        ),
        "/res/v1/web/search" if visit.head.contains("x-subscription-token: made-up-brave-key") => json_page(
            json!({"web": {"results": [{"title": "<strong>Brave</strong>", "url": "https://c.example"}, {"title": "Agreed", "url": "https://b.example/b"}]}}),
        ),
        "/-/v1/search" => json_page(
            json!({"objects": [{"package": {"name": "left-pad", "links": {"npm": "https://npm.example/p"}}}]}),
        ),
        "/2.3/search/advanced" => json_page(
            json!({"items": [{"title": "Why &#39;this&#39;?", "link": "https://stack.example/q"}, {"link": "https://denied.example"}]}),
        ),
        _ => bare("403 Forbidden"),
    });
    let mut desk = Desk::new([]);
    let engines: Value = ["searxng", "brave", "github", "npm", "stackexchange"]
        .into_iter()
        .map(|name| (name, json!({"url": site.url})))
        .collect();
    desk.set("BRAVE_API_KEY", "made-up-brave-key")
        .write_settings(json!({"webSearch": engines, "permissions": {"deny": ["WebFetch(domain:denied.example)"]}}));
    let search = |query: &str| call("WebSearch", json!({"query": query}));
    assert!(desk.told([search("a")], &AUTO)[0].contains("nobody is there") && site.visits("/").is_empty());

    let steps = ["a&b=c", "second", "third"]
        .into_iter()
        .flat_map(|query| [search(query), say("- Vendor | https://vendor.example/v | Found by the model")]);
    let told = desk.told(steps, &["--allowedTools", "WebSearch"]);
    assert!(
        told[0].starts_with("<search-results>\nAgreed (brave, searxng)")
            && site.visits("/search?q=a%26b%3Dc&").len() == 1,
        "{told:?}"
    );
    assert!(
        ["Brave (brave)", "left-pad", "Why 'this'?", "Vendor (provider)", "github gave nothing: it answered 403"]
            .iter()
            .all(|it| told[0].contains(it)),
        "{told:?}"
    );
    assert!(!told[0].contains("denied.example") && !told[1].contains("same pages") && told[2].contains("same pages"));
    assert!(desk.model.requests().iter().any(|request| request.body["tools"][0]["type"] == "web_search_20250305"));
}
