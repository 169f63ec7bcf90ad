"""A smoke test. Playwright cannot drive a stock Firefox, so the page reports on itself."""

import json
import os
import shutil
import subprocess
from threading import Timer

import pytest

from hardreg.external.system import in_own_group, kill_family
from tests.explorer.driving import CLIPPED, WALK

PREFERENCES = {
    "browser.dom.window.dump.enabled": True,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
}
REPORTER = f"""<script>
const report = (found) => dump(`REPORT ${{JSON.stringify(found)}}\\n`);
addEventListener("error", ({{ message }}) => report({{ error: message }}));
addEventListener("load", () => {{
  const press = (selector) =>
    document.querySelector(selector).dispatchEvent(new MouseEvent("click", {{ bubbles: true }}));
  const found = {{ steps: ({WALK})(), clash: document.querySelector(".clash").textContent }};
  press("[data-chapter=play]");
  for (const v of [1, 2, 3]) press(`#source [data-control='${{v}}']`);
  found.loss = document.querySelector("[data-meter=Loss]").dataset.exact;
  press(".story [title^='The best x']");
  found.clipped = ({CLIPPED})();
  dispatchEvent(new Event("beforeprint"));
  found.figures = document.querySelectorAll(".handout svg text").length;
  const drawn = [...document.querySelectorAll(".graph, .scroller")];
  report({{ ...found, heights: drawn.map((shape) => shape.getBoundingClientRect().height) }});
}});
</script>"""


def test_the_tour_can_be_walked_and_played(tour, tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if firefox is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not on PATH")
    page = tmp_path / "tour.html"
    page.write_text(tour.html.replace("<body>", f"<body>{REPORTER}"), encoding="utf-8")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(v)});" for name, v in PREFERENCES.items())
    (tmp_path / "user.js").write_text("\n".join(lines))
    command = [firefox, "--headless", "--offline", "--no-remote", "--profile", tmp_path]
    with subprocess.Popen(
        [*command, f"{page.as_uri()}#clique-to-sparse/no"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env=os.environ | {"HOME": str(tmp_path)},
        **in_own_group(),
    ) as process:
        patience = Timer(120, kill_family, [process.pid])
        patience.start()
        try:
            report = next(
                (line for line in process.stdout if line.startswith("REPORT ")), "REPORT {}"
            )
        finally:
            patience.cancel()
            kill_family(process.pid)
    found = json.loads(report.removeprefix("REPORT "))
    assert found.get("loss") == "180", found
    assert (found["clipped"], found["figures"] > 100) == ([], True)
    assert "176" in found["clash"]
    assert len(found["steps"]) > 15
    assert {overflow for _, _, overflow in found["steps"]} == {0}
    assert min(found["heights"]) > 150
