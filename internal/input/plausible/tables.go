package plausible

import (
	"slices"
	"strconv"
	"strings"
)

// A row has the keys that [lookUp] finds it by, and its values.
type row struct{ keys, values string }

var textRows = []row{
	{"email mail emailaddress mailaddress recipient sender", "alice@example.com|bob@example.com|carol@example.com|dave@example.com"},
	{"url uri link href website endpoint homepage webhook", "https://example.com/home|https://example.com/about|https://example.org/news"},
	{"host hostname domain domainname server", "example.com|example.org|example.net"},
	{"ip ipaddress", "192.0.2.1|192.0.2.2|192.0.2.3"},
	{"phone telephone mobile fax phonenumber telephonenumber mobilenumber", "2025550123|2025550145|2025550167|+12025550123|+12025550145|202-555-0123"},
	{"firstname givenname forename middlename nickname", "Alice|Bob|Carol|Dave"},
	{"lastname surname familyname", "Smith|Jones|Taylor|Brown"},
	{"fullname displayname personname customername employeename ownername authorname contactname holdername membername author owner customer holder",
		"Alice Smith|Bob Jones|Carol Taylor|Dave Brown"},
	{"username login user", "alice|bob|carol|dave"},
	{"password passphrase", "Example-Pass1|Example-Pass2|Example-Pass3"},
	{"petname dogname catname", "Leo|Bella|Max|Rosy"},
	{"productname itemname articlename product", "Notebook|Pencil|Stapler|Backpack"},
	{"company companyname organization organizationname", "Example Ltd|Sample Inc|Demo Corp"},
	{"taskname jobname", "send-reminders|clean-up|daily-report"},
	{"name", "Maple|Cedar|Willow|Birch|Aspen|Rowan"},
	{"city town cityname locationname portname", "Rotterdam|Hamburg|Stockholm|Helsinki|Chicago|Tokyo"},
	{"address street streetaddress addressline", "12 Main Street|34 Park Avenue|56 High Road"},
	{"zip zipcode postcode postalcode", "10001|60601|94105"},
	{"country countrycode", "US|NL|DE|SE"},
	{"countryname", "Netherlands|Germany|Sweden"},
	{"locode unlocode", "USNYC|NLRTM|DEHAM|SESTO|FIHEL|JPTYO"},
	{"currency currencycode", "USD|EUR|GBP|JPY"},
	{"language lang languagecode locale", "en|de|fr"},
	{"timezone zoneid", "Europe/Amsterdam|America/New_York|Asia/Tokyo"},
	{"uuid guid", UUIDs},
	{"iban", "NL91ABNA0417164300|DE89370400440532013000|GB82WEST12345698765432"},
	{"isbn", "9780306406157|9783161484100"},
	{"cardnumber", "4111111111111111|5555555555554444"},
	{"id identifier reference sku", "A100|B200|C300|D400|E500|F600"},
	{"number", "1001|1002|1003|1004"},
	{"code", "ABC|DEF|GHI|JKL"},
	{"amount price total balance cost fee", "19.99|5.25|120.75"},
	{"date birthdate", "2020-03-15|2020-06-20|2020-09-25"},
	{"cron cronexpression cronpattern cronschedule cronschedulepattern", "0 0 12 * * ?|0 30 6 * * ?"},
	{"version", "1.2.3|2.0.1|3.4.0"},
	{"color colour", "red|green|blue"},
	{"contenttype mimetype mediatype", "text/plain|application/json"},
	{"charset encoding charsetname", "UTF-8|ISO-8859-1"},
	{"title subject", "Quarterly report|Meeting notes|Release plan"},
	{"description summary", "A short description|Another description|A third description"},
	{"comment note remark", "Needs review|Follow-up|Looks good"},
	{"keyword searchterm searchtext", "maple|cedar|willow"},
}

// UUIDs has a few, between bars.
const UUIDs = "11111111-1111-4111-8111-111111111111|22222222-2222-4222-8222-222222222222|33333333-3333-4333-8333-333333333333|44444444-4444-4444-8444-444444444444"

var numberRows = []row{
	{"amount price total balance cost fee salary cent subtotal", "100|250|40|75"},
	{"age", "30|45|62"},
	{"year", "2020|2021|2022"},
	{"port", "8080|8443"},
	{"percent percentage", "10|25|50"},
	{"hour", "9|14|17|20"},
	{"minute", "30|15|45|50"},
	{"second", "30|45|90"},
	{"milli ms", "500|1500|2500"},
}

func texts(key string) []string { return find(textRows, key) }

func numbers(key string) (values []int64) {
	for _, text := range find(numberRows, key) {
		n, _ := strconv.ParseInt(text, 10, 64) // The table is ours.
		values = append(values, n)
	}
	return values
}

func find(rows []row, key string) []string {
	for _, r := range rows {
		if strings.Contains(r.keys, key) && slices.Contains(strings.Fields(r.keys), key) {
			return strings.Split(r.values, "|")
		}
	}
	return nil
}
