-- Asks for the value of each spark at once, unless MENDED.
{-# LANGUAGE CPP #-}
import GHC.Conc
import Work

both :: Int -> Int
#ifdef MENDED
both i = a `par` (b `pseq` (a + b))
#else
both i = a `par` (a `pseq` (a + b))
#endif
  where
    a = work 30000 i
    b = work 30000 (-i)

main :: IO ()
main = print (sum (map both [1 .. 200]))
