/** A subject in the default package, beside classes that hide names from java.lang and JUnit. */
public class Plain {
    public static int check(Test test, Exception e, java.lang.Double d) throws java.lang.Exception {
        if (d == null) {
            throw new java.lang.Exception();
        }
        return 1;
    }
}

class Test {
    public Test() {}
}

class Exception {
    public Exception() {}
}

class Double {}
