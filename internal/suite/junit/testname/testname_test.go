package testname

import (
	"testing"

	"clew/internal/testcase"
)

func TestATextIsNamedByItsWords(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "ReturnsEmptyText",
		" LIMIT 2":                           "ReturnsLimit2",
		"4711":                               "Returns4711AsText",
		"2024-03-15 12:00 +01:00":            "Returns15March2024AsText",
		"order by priority desc, id asc (1)": "ReturnsTextStartingOrderByPriorityDesc",
		"%$":                                 "ReturnsTextOfTwoCharacters",
	} {
		if got := Result(testcase.Text(text)); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestTestsThatEndAlikeAreNamedByTheCallThatDiffers(t *testing.T) {
	saves, audits := detail{words: "SavesUser"}, detail{"DoesNotUseAudit", "CallsAudit"}
	all := []description{
		{method: "update", outcome: "SavesUser", details: []detail{saves, {words: "SendsMail"}}},
		{method: "update", outcome: "SavesUser", details: []detail{saves, audits, {"DoesNotSendMail", "SendsMail"}}, facts: []fact{{"WhenMuted", decisive}}},
		{method: "create", outcome: "SavesUser", details: []detail{saves, {words: "SendsMail"}}},
	}
	contrast(all)
	for i, want := range []string{"SendsMail", "DoesNotSendMail", "SavesUser"} {
		if all[i].outcome != want {
			t.Errorf("test %d is named for %s, want %s", i, all[i].outcome, want)
		}
	}
}
