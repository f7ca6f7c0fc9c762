# shellcheck shell=bash
# Where the tools are. The other scripts source this file from the root of the repository.

tools=$PWD/build/tools

# scripts/setup puts a Go or a Gradle here only if the machine's own is too old.
PATH=$tools/go/bin:$tools/gradle/bin:$PATH

# jar NAME prints the path of a jar that scripts/jars.txt pins.
jar() {
	local artifact version classifier
	IFS=: read -r _ artifact version _ classifier < <(coordinates "$1")
	echo "$tools/$artifact-$version${classifier:+-$classifier}.jar"
}

coordinates() {
	awk -v name="$1" '$1 == name { print $2 }' scripts/jars.txt
}

# jdks prints "VERSION HOME" for each JDK 17 or later, the oldest first. It looks where internal/java/javatest does.
jdks() {
	local homes home version javac
	if [[ -n ${CLEW_TEST_JDKS:-} ]]; then
		IFS=: read -r -a homes <<<"$CLEW_TEST_JDKS"
	else
		homes=("${JAVA_HOME:-}")
		if javac=$(command -v javac); then
			javac=$(readlink -f "$javac")
			homes+=("${javac%/bin/javac}")
		fi
		homes+=("$tools"/jdk* "$tools"/jdk*/lib/jvm /usr/lib/jvm/* /usr/java/* /opt/java/*
			/Library/Java/JavaVirtualMachines/*/Contents/Home ~/.sdkman/candidates/java/* ~/.jdks/*)
	fi
	for home in "${homes[@]}"; do
		[[ -f $home/release && -x $home/bin/javac ]] || continue
		version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$home/release")
		if ((version >= 17)); then
			echo "$version $home"
		fi
	done | sort -s -n -u -k 1,1
}

# use_jdk makes the oldest of them the JDK of Clew, Maven, java and javac. The machine's default may be older.
use_jdk() {
	read -r _ JAVA_HOME <<<"$(jdks)"
	export JAVA_HOME
	PATH=$JAVA_HOME/bin:$PATH
}
