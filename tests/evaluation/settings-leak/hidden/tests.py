import unittest

from portal.requests import handle
from portal.tenants import Tenants


class Isolation(unittest.TestCase):
    def setUp(self):
        self.tenants = Tenants({"a": {"mail": {"sender": "a@example.org", "retry": {"times": 9}}, "plugins": ["chat"]}})

    def test_an_override_stays_with_its_tenant(self):
        self.assertEqual(handle(self.tenants, "a")["from"], "a@example.org")
        self.assertEqual(handle(self.tenants, "b")["from"], "portal@example.org")

    def test_sections_merge(self):
        self.assertEqual(self.tenants.settings("a")["mail"]["retry"], {"times": 9, "seconds": 60})

    def test_a_preview_lasts_one_request(self):
        for tenant, plugin in (("a", "chat"), ("b", "search")):
            self.assertEqual(handle(self.tenants, tenant, preview=True)["plugins"], [plugin, "preview"])
            self.assertEqual(handle(self.tenants, tenant)["plugins"], [plugin])

    def test_a_caller_changes_only_its_own_copy(self):
        self.tenants.settings("b")["mail"]["retry"]["times"] = 0
        self.assertEqual(self.tenants.settings("b")["mail"]["retry"]["times"], 3)
