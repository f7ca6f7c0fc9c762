package condition

import "testing"

func TestTheCaseThatAMessageComplainsOf(t *testing.T) {
	for message, want := range map[string]string{
		"Page index must not be less than zero":           "PageIndexIsLessThanZero",
		"Origin and destination can't be the same: Tokyo": "OriginAndDestinationAreTheSame",
		"zoneId may not be null":                          "ZoneIdIsNull",
		"Amount must be at least 10":                      "AmountIsNotAtLeast10",
		"Tracking ID is required":                         "TrackingIdIsMissing",
		"Owner not found with id: 2":                      "OwnerIsNotFound",
		"No voyage with number CM001 exists":              "VoyageIsNotFound",
		"Invalid Pet identifier!":                         "PetIdentifierIsInvalid",
		"Order is already shipped":                        "OrderIsAlreadyShipped",
		"Rate must be between 0.5 and 2":                  "",
		"Size must be between 1 and 5":                    "",
		"The validated object is null":                    "",
		"/ by zero":                                       "",
		"":                                                "",
	} {
		if got := OfMessage(message).Words; got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}
