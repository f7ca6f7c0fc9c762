#!/bin/sh
# A generator of tests for p.Sign and p.Twin. Its first argument says how it behaves, unless a later one is "fails".
behaviour=$1
echo "arguments: $*"
while [ $# -gt 0 ]; do
	case $1 in
	-o) out=$2 ;;
	p.*) class=$1 ;;
	p) class=p.Sign package=true ;;
	fails) behaviour=$1 ;;
	esac
	shift
done

junit=org.junit.jupiter.api.Test
case $behaviour in
generate) body='assert p.Sign.of(1) == 1 && p.Sign.of(-1) == -1 && p.Sign.of(0) == 0 && p.Sign.Inner.isOdd(1);' ;;
junit4) body='assert p.Sign.of(1) == 1;' junit=org.junit.Test ;;
pollutes) body='System.setProperty("polluted", "true");' ;;
fresh) body='assert p.Sign.calls == 0 && !Boolean.getBoolean("polluted");' ;;
local) body='org.junit.jupiter.api.Assertions.assertEquals("i", "I".toLowerCase());' ;;
fails) body='p.Sign.of(1); assert false : "wrong oracle";' ;;
garbles) body='int i = "text";' ;;
exits) body='System.exit(0);' ;;
crashes) echo "out of luck" && exit 3 ;;
idles) exit 0 ;;
esac
mkdir "$out/p"
cat >"$out/p/${class#p.}Test.java" <<END
public class ${class#p.}Test {
    @$junit public void test() { $body }
}
END
case $behaviour in generate | fails)
	echo "$class: 1 test"
	cat >"$out/$class-run-status.json" <<END
{"target": "$class", "clew": {"file": "$out/p/${class#p.}Test.java", "disagreements": 2}}
END
	;;
esac
if [ "$package" ] && [ "$behaviour" = fails ]; then
	echo '{"target": "p.Twin", "error": "out of luck", "clew": {}}' >"$out/p.Twin-run-status.json"
	echo "class Stray { int i = false; }" >"$out/Stray.java"
	exit 1
fi
